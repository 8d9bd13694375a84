import { isRecord } from '../base/data.ts';

const WORD = /secret|token|password|apikey/;
const LAST_WORD = /(?:secret|token|password|apikey)$/;
/** `max_tokens` is a count; `access_tokens` and a bare `tokens` are not. */
const TOKEN_COUNT = /(?<!^|access|refresh|auth|bearer|api)tokens$/;
const CREDENTIAL_HEADER = /^(?:(?:proxy-)?authorization|cookie)$/i;

const fold = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

const wordsOf = (name: string): string =>
  name
    .slice(-100)
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=[pP]er)(?=\d)|[-. ]/g, '_')
    .toLowerCase();

/** Whether a key's value is never shown. */
export function isSensitiveKey(name: string): boolean {
  return WORD.test(fold(name).replace(TOKEN_COUNT, ''));
}

/** The narrower test that diagnostics use: `access_token` passes, `token_url` does not. */
export function endsInSensitiveWord(name: string): boolean {
  return LAST_WORD.test(fold(name));
}

export function isCredentialHeader(name: string): boolean {
  return CREDENTIAL_HEADER.test(name.trim());
}

/** Usual names for a secret that hold none of the sensitive words. They are hidden, but never reported. */
const ALSO_HIDDEN =
  /(?:passwd|passphrase|privatekey|accesskey|authorization|cookie|appkey)$|[密秘私金][钥鑰]|密[码碼]|口令|令牌|權杖/;

/** Short words, which count only as a name's last word: `GITHUB_PAT`, `X-Auth-Key`, `dbPass`, but not `sort_key`. */
const SECRET_ENDING =
  /(?:^|_)(?:pat|cred(?:ential)?s?|jwt(?:_assertion)?|(?:x|basic)_auth|\w+_pwd?|(?:db|smtp|mail|user|admin|auth|proxy|redis|mysql|pg)_pass|(?:auth|authentication|app|application|account|admin|client|consumer|encryption|functions|licen[cs]e|master|role|service|session|shared|signing|subscription|write)_key)$/;
/** A variable or a header, where a key is nearly always a credential. */
const KEY_VARIABLE =
  /^(?:[A-Z\d_]+_(?:KEY|PASS|AK|SK|DSN|WEBHOOK(?:_URL)?)(?:_(?:\d+|B64|BASE64))?|AUTH|BEARER|APPCODE|Auth(?:entication)?|Pwd|[Xx]-(?:[\w-]+-)?(?:[Kk]ey|[Ss]ignature|[Ss]ession-[Ii]d))$/;
const HARMLESS_KEY = /(?:sort|primary|foreign|cache|partition|public|idempotency|project|first|second)_(?:key|pass)$/;

/** As a key these are ordinary words, but a command takes a credential after them. */
const SECRET_FLAG = /^--?(?:key|auth|pass|pwd|bearer)$/i;

/** What the redactor hides. */
export function isHiddenName(name: string): boolean {
  if (isSensitiveKey(name) || SECRET_FLAG.test(name) || ALSO_HIDDEN.test(fold(name))) return true;
  const words = wordsOf(name);
  return SECRET_ENDING.test(words) || (KEY_VARIABLE.test(name.slice(0, 100)) && !HARMLESS_KEY.test(words));
}

/** In a URL, a bare `key` or `sig` is a credential too. */
export function isHiddenParameter(name: string): boolean {
  return isHiddenName(name) || /(?:^|[-_])(?:key|sig|signature|auth|pass|pwd|ak|sk)$/i.test(name);
}

/** Whether a name is that of a secret itself. What is hidden to be safe, such as `token_url`, is not. */
export function namesSecret(name: string): boolean {
  return isHiddenName(name) && (!isSensitiveKey(name) || /(?:secret|token|password|key)s?\d*$/.test(fold(name)));
}

const BOOLEAN = /^(?:true|false|yes|no|on|off)$/i;
const AMOUNT = /^\$?\d{1,9}(?:\.\d{1,18})?(?:e-?\d{1,2})?$/i;
const FRACTION = /^(?:0?\.\d+|\d(?:\.\d+)?e-\d+)$/i;
const PRICE_WORD = '(?:costs?|prices?|pricing|fees?|rates?|usd|cny|rmb|eur)';
const MEASURE_WORD = new RegExp(
  `(?:^|_)(?:${PRICE_WORD}|per|max|min|limit|budget|count|length|size|ttl|timeout|expiry|expires|seconds|days)(?:_|$)|价|费|最[大小]|上限|长度|[数數]量?$`,
);
const PRICE_TABLE = new RegExp(`tokens?_${PRICE_WORD}$|(?:^|_)per_(?:\\w+_)?tokens?$`);
const SWITCH_WORD = /(?:^|_)(?:use|enable|disable|require|has|is|no|skip)_|_(?:enabled|required)$/;

/** A boolean, a price or a limit is no credential, whatever its name holds. Any other number may be a PIN. */
export function isPlainSetting(name: string, value: unknown): boolean {
  // What stands in a table of prices is judged by its own names.
  if (isRecord(value)) return PRICE_TABLE.test(wordsOf(name));
  if (typeof value !== 'string' && typeof value !== 'number' && typeof value !== 'boolean') return false;
  const text = String(value).trim();
  if (BOOLEAN.test(text)) return true;
  if (FRACTION.test(text) && /token/i.test(name)) return true;
  if (!AMOUNT.test(text)) return false;
  const words = wordsOf(name);
  // In `rate_limit_token`, the limit is only what the token is for.
  const namesCredential = /(?:secret|password|key|(?<!(?:per|max|min)_(?:\w+_)?)token)$/.test(words);
  return (MEASURE_WORD.test(words) && !namesCredential) || (SWITCH_WORD.test(words) && /^[01]$/.test(text));
}
