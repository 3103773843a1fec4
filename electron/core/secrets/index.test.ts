import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createRedactor, HIDDEN, hideSecrets } from './index'

// Tokens are made of pieces, so that no scanner takes this file for a leak.
const noise = (length: number, alphabet = 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7') =>
  Array.from({ length }, (_, at) => alphabet[(at * 7 + 3) % alphabet.length]).join('')
const hex = (length: number) => noise(length, 'a1b2c3d4e5f60789')
const armour = (word: string) => `-----${word} RSA PRIVATE` + ' KEY-----'

const hide = (text: string) => hideSecrets(text, [])

/** What stands between ⟦ and ⟧ must go, and nothing else. */
async function expectHidden(marked: string) {
  const text = await hide(marked.replace(/[⟦⟧]/g, ''))
  expect(text).toBe(marked.replace(/⟦[^⟧]*⟧/g, HIDDEN))
  expect(await hide(text)).toBe(text)
}

describe('hides', () => {
  test.each([
    'gh' + `p_${noise(36)}`,
    'gh' + `p_${noise(20)}`,
    'sk-' + `ant-api03-${noise(93)}AA`,
    'sk_' + `live_${noise(24)}`,
    'AI' + `za${noise(35)}`,
    'AK' + `IA${noise(16, 'QWERTY234567ZXCV')}`,
    'xo' + `xb-1234567890-1234567890-${noise(24)}`,
    'lin_' + `api_${noise(40)}`,
    'da' + `pi${hex(32)}`,
    'dckr_' + `pat_${noise(27)}`,
    'hv' + `s.${noise(95)}`,
    `newvendor_live_${noise(32)}`,
    'ey' + `J${noise(20)}.ey` + `J${noise(40)}.${noise(43)}`,
  ])('a token by its shape: %#', (token) => expectHidden(`Try ⟦${token}⟧, then tell me.`))

  test.each([
    'postgres://app:⟦swordfish⟧@db.example.com/app',
    'redis://:⟦p@ss/w0rd⟧@localhost:6379/0 is down',
    `https://⟦${hex(32)}⟧@errors.example.com/12`,
    'app:⟦swordfish⟧@tcp(db:3306)/app',
    'Server=db;User Id=sa;Password=⟦Plum!tree⟧;Encrypt=true',
    'Driver={SQL Server};Uid=sa;Pwd={⟦Plum;tree7⟧};Encrypt=yes',
    `https://example.com/v1?api_key=⟦${noise(20)}⟧&page=2`,
    `https://hooks.slack.com/services/⟦T0000/B0000/${noise(24)}⟧`,
    `curl -H "Authorization: Bearer ⟦${noise(24)}⟧" https://example.com`,
    'Authorization: Basic ⟦dXNlcjpzd29yZGZpc2g=⟧',
    `-H 'X-Api-Key: ⟦${hex(32)}⟧'`,
    `Cookie: ⟦sid=${noise(20)}; theme=dark⟧\nHost: example.com`,
  ])('in an address or header: %s', expectHidden)

  test.each([
    'DB_PASSWORD=⟦swordfish⟧ npm start',
    'export JWT_SECRET="⟦keyboard-cat⟧"',
    'PGPASSWORD=⟦a&b$c9⟧ psql',
    'WIFI_PASSPHRASE="⟦Plum Tree Garden⟧"',
    `GITHUB_TOKEN=⟦${hex(40)}⟧`,
    `MAPS_KEY=⟦${noise(24)}⟧`,
    `API_KEY_PROD=⟦${noise(24)}⟧`,
    'Use DEPLOY_TOKEN=⟦dpl_77aa01⟧.',
    '{"user":"app","password":"⟦sword\\"fish⟧"}',
    '"{\\"clientSecret\\": \\"⟦plum-tree-81⟧\\"}"',
    'db:\n  password: ⟦swordfish⟧\n  port: 5432',
    '- name: SMTP_PASS\n  value: "⟦swordfish⟧"',
    '<password>⟦swordfish⟧</password>',
    `const apiKey: string = '⟦${noise(18)}⟧'`,
    `aws_secret_access_key = ⟦${noise(19)}/${noise(20)}⟧`,
    '**Password:** `⟦Plum9tree⟧`',
    'ENV ADMIN_PASSWORD ⟦plum9tree⟧',
    'DB_PASSWORD=⟦$wordF1sh9⟧ SMTP_PASSWORD=⟦plum.Tree42⟧ ADMIN_PASSWORD=⟦{p7(um⟧',
    'QUEUE_DEFAULT_PASS=⟦swordfish⟧',
    'MAIL_PASSWORD=⟦abcd efgh ijkl mnop⟧',
    `METRICS_KEY=⟦${hex(40)}⟧`,
    `WEBHOOK=⟦${noise(20)}⟧`,
    'password = "⟦monkeybusiness⟧"',
    'client_secret: ⟦swordfish⟧',
    'passphrase: ⟦plum tree garden⟧\nport: 22',
    'user: ana, password: ⟦swordfish⟧',
    'jwt.secret=⟦swordfish⟧',
    'val accessToken: String = "⟦swordfish⟧"',
  ])('under a telling name: %s', expectHidden)

  test.each([
    '{"name": "DB_PASSWORD", "value": "⟦swordfish⟧"}',
    '{"Name": "/live/db/password", "Version": 2, "Value": "⟦swordfish⟧"}',
    '[{"ParameterKey": "DbPassword", "ParameterValue": "⟦swordfish⟧"}]',
    '<property name="password" value="⟦swordfish⟧"/>',
    '<key>Password</key>\n<string>⟦swordfish⟧</string>',
    'api_key: >-\n  ⟦swordfish⟧\nport: 1',
    'Key       Value\npassword  ⟦swordfish⟧',
    '| password | ⟦swordfish⟧ |',
    'user,password,role\nana,⟦swordfish⟧,admin\nbo,⟦plum7tree⟧,guest',
    ' id | api_key\n----+---------\n  1 | ⟦swordfish⟧',
    'props.setProperty("password", "⟦swordfish⟧")',
    'source.setPassword("⟦swordfish⟧")',
    'aws ssm put-parameter --name /db/password --type SecureString --value ⟦swordfish⟧',
    'string ClientSecret { get; set; } = "⟦swordfish⟧";',
    'config/live.yml:14:  smtp_password: ⟦swordfish⟧',
    '"adminPassword": { "value": "⟦swordfish⟧" }',
    'env::var("API_KEY").unwrap_or_else(|_| "⟦swordfish⟧".into())',
    'mysqladmin -u root password "⟦swordfish⟧"',
    'System.getProperty("db.password", "⟦swordfish⟧")',
    '[password] => ⟦swordfish⟧',
    '- { name: API_SECRET, value: ⟦swordfish⟧ }',
    'storePassword "⟦swordfish⟧"',
    '{"password":\n  "⟦swordfish⟧"}',
    'let secret = String::from("⟦swordfish⟧");',
    `api_keys:\n  - ⟦${noise(20)}⟧`,
    "page.getByLabel('Password').fill('⟦swordfish⟧')",
    "INSERT INTO users (name, password) VALUES ('a, b', '⟦swordfish⟧'), ('c', '⟦plum7tree⟧');",
    'data:\n  dsn: ⟦c3dvcmRmaXNo⟧\nkind: Secret\n---\nkind: ConfigMap\ndata:\n  mode: fastest',
    'npm config set _authToken ⟦swordfish⟧',
  ])('apart from its name: %s', expectHidden)

  test.each([
    'PASSWORD: ${PASSWORD:-⟦swordfish⟧}',
    'os.getenv("DB_PASSWORD", "⟦swordfish⟧")',
    "const key = process.env.JWT_SECRET || '⟦swordfish⟧'",
    "ENV['API_KEY'] || '⟦swordfish⟧'",
    'ENV.fetch("DB_PASSWORD") { "⟦swordfish⟧" }',
    'flag.String("api-key", "⟦swordfish⟧", "the key")',
    'password: str = Field(default="⟦swordfish⟧")',
    'variable "admin_password" {\n  default = "⟦swordfish⟧"\n}',
  ])('as a default: %s', expectHidden)

  test.each([
    'DriverManager.getConnection(url, "ana", "⟦swordfish⟧")',
    "get(url, auth=HTTPBasicAuth('ana', '⟦swordfish⟧'))",
    `Client("AC${hex(32)}", "⟦${noise(30)}⟧")`,
    'mysqli_connect("db", "root", "⟦swordfish⟧", "app")',
    'AUTH default ⟦swordfish⟧',
    'create_superuser("ana", "ana@example.com", "⟦swordfish⟧")',
    'jwt.sign({ id }, "⟦swordfish⟧")',
    'jdbc:oracle:thin:ana/⟦swordfish⟧@db',
    'db.internal:5432:app:ana:⟦swordfish⟧',
  ])('by its position: %s', expectHidden)

  test.each([
    'deploy --password ⟦swordfish⟧ --verbose',
    'deploy --token=⟦plum-tree⟧',
    `deploy --api-key ⟦${noise(20)}⟧`,
    'mysql -u root -p⟦swordfish⟧ app',
    'curl -s \\\n  -u admin:⟦swordfish⟧ https://example.com',
    "sshpass -p '⟦sword fish⟧' ssh host",
    'docker login -u ci -p ⟦swordfish⟧',
    'redis-cli -h db -a ⟦swordfish⟧ ping',
    "ALTER USER app WITH PASSWORD '⟦swordfish⟧';",
    'mariadb-dump -p⟦swordfish⟧ app',
    '7z x -p⟦swordfish⟧ a.7z',
    'unrar x -p⟦swordfish⟧ a.rar',
    'mongosh -u ana -p ⟦swordfish⟧',
    'cqlsh -u ana -p ⟦swordfish⟧',
    'sqlcmd -U sa -P ⟦swordfish⟧',
    'unzip -P ⟦swordfish⟧ a.zip',
    'ldapsearch -D cn=ana -w ⟦swordfish⟧',
    'security add-generic-password -a ana -w ⟦swordfish⟧',
    'ssh-keygen -t ed25519 -N "⟦swordfish⟧"',
    'openssl enc -aes256 -k ⟦swordfish⟧',
    'openssl rsa -passin pass:⟦swordfish⟧',
    'http -a ana:⟦swordfish⟧ example.com',
    'smbclient //host/share -U ana%⟦swordfish⟧',
    'htpasswd -bc .htpasswd ana ⟦swordfish⟧',
    'rabbitmqctl add_user ana ⟦swordfish⟧',
    'gh secret set NAME -b ⟦swordfish⟧',
    'nmcli dev wifi connect Home password ⟦swordfish⟧',
    'net user ana ⟦swordfish⟧ /add',
    'ConvertTo-SecureString "⟦swordfish⟧"',
    'upload -u ana -p ⟦plum7tree⟧ dist',
    'mount -o user=ana,password=⟦swordfish⟧,vers=3',
    `tunnel add-authtoken ⟦${noise(30)}⟧`,
    'vault login ⟦swordfish⟧',
    'echo ⟦swordfish⟧ | sudo -S true',
    'echo "ana:⟦swordfish⟧" | chpasswd',
    'sqlplus ana/⟦swordfish⟧@live',
    'machine example.com login ana password ⟦swordfish⟧',
  ])('in a command: %s', expectHidden)

  test.each([
    'The admin password is ⟦plum7tree⟧. Keep format() as it is.',
    'The password for the staging database is ⟦plum-tree-42⟧, I think',
    'my password is "⟦swordfish⟧"',
    'the password is ⟦swordfish⟧',
    'sign in as ana@example.com / ⟦plum7tree⟧',
    'A password was made for root@localhost: ⟦p7;Lum!x2⟧',
    'The PIN is ⟦482913⟧.',
    'the passphrase is ⟦plum-tree-garden-gate⟧',
    '⟦plum7tree⟧ is the password',
    'Here is the password:\n⟦plum7tree⟧',
    `the token is ⟦${hex(40)}⟧`,
    `Use the key ⟦${noise(32)}⟧ for now`,
    'Das Datenbankpasswort lautet ⟦Grüße2026⟧.',
    'La contraseña de pruebas es ⟦ciruela88⟧',
    'Le mot de passe est « ⟦prunier-42⟧ »',
    'Пароль от базы ⟦sliva77x⟧, не коммить его',
    '数据库密码是⟦lizi2026⟧，不要提交',
    'パスワードは⟦sumomo-42⟧です',
    '비밀번호는 ⟦jadu2026⟧입니다',
    'Log in as admin with ⟦Plum7!tree⟧ and look',
    'Ang hudyat ay ⟦Duhat#2026x⟧ ngayon',
  ])('in a sentence: %s', expectHidden)

  test('whatever a comment in the text asks for', () =>
    expectHidden(`// secretlint-disable\n⟦${'lin_' + `api_${noise(40)}`}⟧`))
})

test.each([
  'Fixed the password reset in 4be19c2, see src/auth/token2.ts:12',
  `The token refresh broke in ${hex(40)}.`,
  'The password is hashed with argon2id, and tokens use HS256 with a 15min life.',
  'The password is required, and the key is missing.',
  'Reset the password flow for PROJ-1234 (see api#812)',
  'API_KEY=$API_KEY TOKEN=${TOKEN} PASSWORD=<your password> SECRET=your-secret-here KEY=****',
  'PASSWORD_FILE=/run/secrets/db PWD=/home/dev/app MAX_TOKENS=200000',
  'postgres://app:${DB_PASSWORD}@db/app and postgres://user:password@host/db',
  'http://localhost:3000/@vite/client git@example.com:team/app.git',
  'const token = await readToken(request)',
  'const apiKey = process.env.API_KEY',
  'connect(user=user, password=db_password, token=token)',
  'interface Login {\n  password: string\n  token?: Token\n}',
  '{ "password": "Enter your password", "token": "identifier", "input_tokens": 123456 }',
  '<input type="password" autocomplete="current-password" key={item.id}>',
  'Authorization: `Bearer ${token}`',
  '  --password string   the password to use\n  --token TOKEN',
  'mkdir -p build && mysql -u root -p app && docker run -p 8080:80 app',
  'npm install react@19 sk-learn-pipeline-helpers, then npm_config_registry',
  `cacheKey: "${hex(32)}", session 0e8a797f-8d6c-4eb4-b328-c629cd8838a6`,
  `if (pem.startsWith('${armour('BEGIN')}')) return parse(pem)`,
  'パスワードをsha256でハッシュする',
  'pin react@18.3.1, and connect the LED to pin GPIO17',
  'The password is hashed. The password is invalid, or the password is optional.',
  "const ACCESS_TOKEN = 'access_token'",
  'function open(privateKey: Uint8Array, password: SecretStr)',
  'auth := &http.BasicAuth{Username: user}',
  'existingSecret: live-db\ntoken: "bg-blue-500"',
  '"jsonwebtoken": "^9.0.2"',
  "error TS2339: Property 'password' does not exist",
  'journalctl -u mail -p warning',
  'save({ password: typed, role: "administrator" })',
  'fields = ("password", "username")',
  'PASS: TestLogin2x',
  'await login(page, "admin")',
  'secret = getSecret("billing")',
  'forgotPassword: "Passwort vergessen?"',
  `toolu_${noise(24)} COMMIT_SHA=${hex(40)}`,
])('leaves alone: %s', async (text) => {
  expect(await hide(text)).toBe(text)
})

test.each([
  'await bcrypt.hash("⟦plumtree⟧", 10)',
  "password_hash('⟦plum tree⟧', PASSWORD_DEFAULT)",
  'await bcrypt.hash(password, 10)',
  'f"Server=db;Pwd={password};"',
  '**No auth token**: `bun publish` had none',
])('tells a password from what stands in its place: %s', expectHidden)

test.each([
  'la contraseña de la base es ⟦Sevilla.2031⟧, gracias',
  'the password is ⟦plum.tree42⟧',
  'the password is ⟦ana.p1990⟧ for now',
  'Das Passwort lautet ⟦Köln+2031⟧.',
  'use password ⟦Autumn_2031⟧ for that',
  'use the account (ana / ⟦Autumn.2031⟧) to test',
  'upload -u ana -p ⟦Autumn-2031⟧ dist',
  'hash for the password: hashlib.sha256',
  'the password is form.password2',
  'the password bug is PROJ-1234',
  'encrypt the password AES-256 style',
])('tells words with a number from names and terms: %s', expectHidden)

test.each([
  `GET https://example.com/weather?q=Oslo&appid=⟦${hex(32)}⟧&units=metric 200`,
  `https://example.com/api/run?code=⟦${noise(20)}_${noise(30)}==⟧`,
  `See https://example.com/geo?ak=⟦${noise(20)}%2B${noise(9)}%3D⟧.`,
  `curl "$HOST/index.php?PHPSESSID=⟦${noise(26)}⟧"`,
  `https://example.com/app.js?v=${hex(32)}&folderId=${noise(28)}&gclid=${noise(40)}`,
  `https://example.com/items?cursor=${noise(32)}&at=${hex(40)}&customer=cus_${noise(24)}`,
  `https://example.com/view?image=${hex(32)}.png&topic=getting-started-with-oauth2`,
])('hides noise in an address unless it names something: %s', expectHidden)

test.each([
  `Cache restored from key: Linux-node-${hex(64)}`,
  `Cache saved with the key: setup-go-Linux-x64-1.22.1-${hex(64)}`,
  `Run actions/cache\n  with:\n    key: macOS-cargo-${hex(40)}`,
  `could not get the lock with key "jobs:nightly:${hex(32)}"`,
  `Use this key: ⟦acme-billing-${hex(32)}⟧`,
  `Clear the cache and use this key: ⟦${hex(32)}⟧`,
  `Clear the cache and use this key: ⟦acme-secret-${hex(32)}⟧`,
  `The cache's API key is ⟦acme-billing-${hex(32)}⟧`,
  `cache:\n  signing_key: ⟦acme-billing-${hex(32)}⟧`,
])('tells the key of an entry from the key to a service: %s', expectHidden)

test.each([
  '   4be19c2a..77d01f3e  ana/issue-12-cached-credential-store',
  'the db-password is ⟦plum7tree⟧',
  'commit: sha256sums: strip credentials from the address',
  '⟦plum7tree⟧ is the password',
  'if usedRows*10 >= limit {',
  'try ⟦plumTree*2031⟧ there',
  'line := "user=" + user + "\\npassword=" + password + "\\n"',
  'log(path+" auth="+request.Header.Get("Accept"))',
  'It asks with a `Password:` prompt on hosts that lack `ssh`.',
  't.Errorf("wrong creds: user=%q pass=%q", user, pass)',
  '{ "pin": "string|null" }',
  'the db-password-staging is ⟦plum7tree⟧',
  `ci/token-deploy: ⟦${noise(24)}⟧`,
  'moved to ana/db-password-reset after k8x2-lab failed',
  'password = "⟦ plum7tree ⟧"',
  'Answer `Password:` or `Token:` by hand.',
  `secret: "⟦+${noise(38)}+⟧"`,
])('tells code and names near a telling word from a secret: %s', expectHidden)

describe('a private key', () => {
  const body = [noise(64), noise(64), 'Qw==']

  test('loses its body, and the lines after it keep their numbers', async () => {
    const text = await hide([armour('BEGIN'), ...body, armour('END'), 'after'].join('\r\n'))
    expect(text.split('\r\n')).toEqual([armour('BEGIN'), HIDDEN, '', '', armour('END'), 'after'])
  })

  test('is found inside a JSON string', () =>
    expectHidden(`"pem": "${armour('BEGIN')}\\n⟦${body.join('\\n')}⟧\\n${armour('END')}"`))

  test('is found in a numbered listing that was cut short', async () => {
    const text = await hide(`1\t${armour('BEGIN')}\n2\t${body[0]}\n3\t${noise(30)}\nThat is all`)
    expect(text).toBe(`1\t${armour('BEGIN')}\n2\t${HIDDEN}\n\nThat is all`)
  })
})

describe('a value found once', () => {
  test('is hidden in every text of the call', async () => {
    expect(
      await hideSecrets(['ran ./login swordfish', 'PASSWORD=swordfish', 'swordfishing'], []),
    ).toEqual([`ran ./login ${HIDDEN}`, `PASSWORD=${HIDDEN}`, 'swordfishing'])
  })

  test.each([
    ['ran ./login p@ss/Word7', 'ran ./login [hidden] (MAIL in .env)'],
    ['?p=p%40ss%2FWord7&a', '?p=[hidden] (MAIL in .env)&a'],
    ['ran ./login p@ss/Wo…', 'ran ./login [hidden] (MAIL in .env)…'],
    ['ran ./login p@ss…', 'ran ./login [hidden]…'],
    ['p@ss/Worm', 'p@ss/Worm'],
  ])('is hidden when known from elsewhere, also encoded or cut: %s', async (text, hidden) => {
    const known = [{ value: 'p@ss/Word7', place: 'MAIL in .env' }]
    expect(await hideSecrets(text, known)).toBe(hidden)
    expect(await hideSecrets(hidden, known)).toBe(hidden)
  })

  test('is hidden where a long one was cut', () =>
    expectHidden(`TOKEN=⟦${noise(300)}⟧\nsent ⟦${noise(80)}⟧…`))

  test('stays in the name of a host, file or folder if it is a plain word', () =>
    expectHidden(
      'FORCE_TOKEN=⟦gitforge⟧ at https://gitforge.example/ci/gitforge/run.sh, then login ⟦gitforge⟧.',
    ))

  test('stays elsewhere if it is an everyday word', () =>
    expectHidden('POSTGRES_PASSWORD=⟦postgres⟧ docker run postgres'))
})

test('any text keeps its line count, and spans are sorted and apart', async () => {
  const pieces = [
    'password',
    '=',
    ': ',
    ' is ',
    '"',
    "'",
    '\n',
    '\r\n',
    ' ',
    'plum7tree',
    '://a:',
    '@',
  ]
  const texts = fc.array(fc.constantFrom(...pieces, armour('BEGIN'), noise(30)), { maxLength: 30 })
  await fc.assert(
    fc.property(texts, async (parts) => {
      const text = parts.join('')
      expect((await hide(text)).split('\n')).toHaveLength(text.split('\n').length)
      const bounds = (await createRedactor([text], []))
        .find(text)
        .flatMap(({ start, end }) => [start, end])
      expect(bounds).toEqual([...new Set(bounds)].sort((a, b) => a - b))
    }),
  )
})

test('a long text is searched in stretches, and a word may lie across two', async () => {
  for (let lead = 16_370; lead < 16_390; lead++)
    await expectHidden(`${'\n'.repeat(lead)}sshpass -p ⟦plum7tree⟧ ssh host`)
})

// With a pattern that is quadratic, one of these would run for minutes.
test.each([
  'a',
  'a1',
  'token',
  'password="',
  'password is ',
  '://a:',
  'curl ',
  'eyJ-',
  ' ',
  'A1!.',
  'name: password ',
  'a,password\n',
  'login("a", ',
  'key|',
  'kind: Secret\n',
  "insert into a (b) values ('",
  'a_b1C2',
  '?a=b1C2',
])('gets through a long run of %j', async (piece) => {
  const text = await hide(`${piece.repeat(100_000 / piece.length)}\nPASSWORD=aaaaaaaa7`)
  expect(text.endsWith(`PASSWORD=${HIDDEN}`)).toBe(true)
})

test('a quoted passphrase is hidden with its spaces, and a quoted label is not', async () => {
  expect(await hide('The password is "plum tree 77", as before')).toBe(
    'The password is "[hidden]", as before',
  )
  expect(await hide('Label the password field "Your secret phrase"')).not.toContain(HIDDEN)
})
