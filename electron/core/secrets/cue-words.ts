// Stems, in lower case. `<` marks where a word must begin, and `>` where it must end.
// A word for "password" makes weaker values suspect than one for "key".

export const PASSWORD_WORDS = [
  'password|passwort|passwört|passwd|passphrase|pass phrase|passcode|<pwd>|<pw>|<pin>|<creds>|credential',
  'kennwort|zugangsdaten|wachtwoord|lösenord|passord|adgangskode|kodeord|salasan|lykilorð',
  'contraseña|contrasena|contrasenya|<clave>|<senha|palavra-passe|mot de passe|<mdp>|<parol',
  'hasło|hasła|haśle|haslo|heslo|hesla|hesle|jelszó|jelszo|jelsza|lozink|<geslo|slaptažod|şifre|<sifre',
  'cyfrinair|pasahitz|kata sandi|kata laluan|mật khẩu|nenosiri|nywila|wagwoord',
  'парол|лозинк|κωδικ|סיסמ|كلمة المرور|كلمة مرور|كلمة السر|كلمة سر|رمز|گذرواژه|پاس ورڈ|پاسورڈ',
  'पासवर्ड|পাসওয়ার্ড|கடவுச்சொல்|รหัสผ่าน',
  '密码|密碼|口令|パスワード|パスフレーズ|暗証番号|合言葉|비밀번호|비밀 번호|비번|패스워드|암호',
].flatMap((line) => line.split('|'))

export const TOKEN_WORDS = [
  '<token|<secret|<apikey>|<key>|schlüssel|geheimnis|sleutel|nyckel|<clé>|<cle>|<clef>|jeton',
  '<llave|<chave|segredo|chiave|segreto|klucz|klíč|anahtar|<kunci|khóa',
  'токен|ключ|секрет|κλειδί|מפתח|مفتاح|टोकन|कुंजी',
  '密钥|密鑰|秘钥|金鑰|令牌|トークン|キー|シークレット|토큰|시크릿|api키|api 키|비밀키|비밀 키|인증키|인증 키',
].flatMap((line) => line.split('|'))

/** What may stand between a name and its value: "is", and its like. */
export const LINKING_WORDS = [
  '(?:^|\\s)(?:is|was|now|to|be|ist|lautet|war|auf|es|est|é|è|är|er|on|je|jest|este|adalah|là|ni|это|είναι|היא|هي)',
  '[:=：是为為はがを는은가—–]|->|→|คือ',
]
