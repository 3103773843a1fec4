// Stems, in lower case. A word for "password" makes weaker values suspect than one for "key".

export const PASSWORD_WORDS = [
  'passw(?:or[dt]|d|ört)|pass ?phrase|passcode|\\bpwd?\\b|\\bpin\\b|\\bcreds\\b|credential',
  'kennwort|zugangsdaten|wachtwoord|lösenord|passord|adgangskode|kodeord|salasan|lykilorð',
  'contrase[ñn]a|contrasenya|\\bclave\\b|\\bsenha|palavra-passe|mot de passe|\\bmdp\\b|\\bparol',
  'has[łl][oae]|hesl[oae]|jelsz[oóa]|lozink|\\bgeslo|slaptažod|şifre|\\bsifre|cyfrinair|pasahitz',
  'kata (?:sandi|laluan)|mật khẩu|nenosiri|nywila|wagwoord',
  'парол|лозинк|κωδικ|סיסמ|كلمة (?:ال)?(?:مرور|سر)|رمز|گذرواژه|پاس ?ورڈ|पासवर्ड|পাসওয়ার্ড|கடவுச்சொல்|รหัสผ่าน',
  '密码|密碼|口令|パスワード|パスフレーズ|暗証番号|合言葉|비밀 ?번호|비번|패스워드|암호(?!화)',
]

export const TOKEN_WORDS = [
  '\\btoken|\\bsecret|\\b(?:api[- ]?)?(?<!public )key\\b|schlüssel|geheimnis|sleutel|nyckel|\\bcl[ée]f?(?![a-z])|jeton',
  '\\bllave|\\bchave|segredo|chiave|segreto|klucz|klíč|anahtar|\\bkunci|khóa',
  'токен|ключ|секрет|κλειδί|מפתח|مفتاح|टोकन|कुंजी',
  '密钥|密鑰|秘钥|金鑰|令牌|トークン|キー|シークレット|토큰|시크릿|(?:api|비밀|인증) ?키',
]

/** What may stand between a name and its value: "is", and its like. */
export const LINKING_WORDS = [
  '(?:^|\\s)(?:is|was|now|to|be|ist|lautet|war|auf|es|est|é|è|är|er|on|je|jest|este|adalah|là|ni|это|είναι|היא|هي)',
  '[:=：是为為はがを는은가—–]|->|→|คือ',
]
