import type { Span } from '../base/text.ts';
import { isHiddenName, isPlainSetting } from './names.ts';
import { secretsInText } from './patterns.ts';
import { credentialsInArgument, literalIn, merged, shifted } from './places.ts';
import { findVariables } from './variables.ts';

/** What the keys above a value make of it. */
export type Place = 'ordinary' | 'hidden' | 'schema';

/** Under these keys, a name such as `token` is a property that is being described, not given a value. */
export const isSchemaKey = (key: string): boolean => key === 'input_schema' || key === 'output_schema';

/** Words in capitals, such as `AUTH0_TOKEN`. A pasted token may be a valid name too, but does not read like one. */
export function looksLikeVariableName(text: string): boolean {
  const isWord = (word: string): boolean => /^(?:[A-Z]{0,15}\d{0,2}|[A-Z]\d{1,2}[A-Z])$/.test(word);
  return /^[A-Z]+$|^[A-Z][A-Z\d]*_/.test(text) && text.split('_').every(isWord) && secretsInText(text).length === 0;
}

/** `auth.token_env` names a variable, and that name is worth showing, unless a token was pasted there instead. */
const namesVariable = (key: string, value: unknown): boolean =>
  /(?:^|\.)token_env$/.test(key) && typeof value === 'string' && looksLikeVariableName(value);

export function hidesValue(key: string, value: unknown): boolean {
  return isHiddenName(key) && !namesVariable(key, value) && !isPlainSetting(key, value);
}

/** Under a sensitive key, only variables may be shown, with their scheme word. */
export function isSafeToShow(value: string): boolean {
  return value.trim() === '' || (literalIn(value, '').length === 0 && findVariables(value).length > 0);
}

/** The secrets in a string under an ordinary key. A list may be a command's arguments, so the item before counts. */
export function secretsInValue(value: string, previousItem: unknown): Span[] {
  const isLogin = previousItem === '-u' || previousItem === '--user';
  const login = isLogin ? shifted(secretsInText(`-u ${value}`), -'-u '.length) : [];
  return merged<Span>([...login, ...credentialsInArgument(value, previousItem, isHiddenName), ...secretsInText(value)]);
}
