import type { Span } from '../base/text.ts';
import { isPlainSetting } from './names.ts';
import { findVariables, holdsLiteral, withVariablesAsWords } from './variables.ts';

/** A literal in a place that is meant for a credential, and the name of that place. */
export interface Credential extends Span {
  readonly name: string;
}

/** Whether the value of a header, variable, parameter or flag of this name is a credential. */
export type NameTest = (name: string) => boolean;

const SCHEME = /^\s*(?:(?:bearer|basic)(?:\s+|$)|(?:token|bot|api-?key)\s+(?=\$\{))/i;

/** The part of a value that follows any scheme word, if that part holds a literal. */
export function literalIn(text: string, name: string, start = 0, end = text.length): Credential[] {
  const value = text.slice(start, end).trimEnd();
  const rest = value.replace(SCHEME, '').trimStart();
  const [variable] = rest.startsWith('${') && rest.indexOf('}') === rest.length - 1 ? findVariables(rest) : [];
  if (isPlainSetting(name, variable?.fallback?.text ?? value)) return [];
  return holdsLiteral(rest) ? [{ name, start: start + value.length - rest.length, end: start + value.length }] : [];
}

export function shifted<Found extends Span>(found: readonly Found[], by: number): Found[] {
  return found.map((each) => ({ ...each, start: each.start + by, end: each.end + by }));
}

const URL_PASSWORD = new RegExp(
  String.raw`://([^\s/?#:"<>[]*):(?:${[
    // With an unescaped `@` and then a `/`, where what stands between them is no host.
    String.raw`([^\s/?#"<>@]{0,200}@[\w+-]{0,200}/[^\s"<>@=]{0,200}[^\s"<>@=/])@(?=[\w$[])`,
    String.raw`([^\s/?#"<>]*)@`,
    // With an unescaped `/`, `?` or `#`. It may also be a port and a path.
    String.raw`([^\s"<>@]{1,200})@(?=[\w$[])`,
  ].join('|')})`,
  'dg',
);

/** `host.com:8080/users/a@b.com`, `host:8080/@scope` and `host:80/?to=a@b.com`, but not `user:12/ab@host`. */
function isPortAndPath(before: string, after: string): boolean {
  if (!/^(?:\d{1,5}|\$+)[/?#,;)']/.test(after)) return false;
  return /[.$]|^localhost$/.test(before) || /^\$|\/$|[?&]\w+=|^\d+[,;)']/.test(after);
}

const URL_PARAMETER = /[?&#]([\w.%[\]-]+)=/g;

function decoded(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** Passwords and query parameters, wherever a URL stands in the text. */
export function credentialsInUrls(text: string, isSecret: NameTest): Credential[] {
  if (!/:\/\/|[?&#]/.test(text)) return [];
  const variables = findVariables(text);
  const plain = withVariablesAsWords(text, variables);
  const passwords = [...plain.matchAll(URL_PASSWORD)].flatMap(({ 1: user = '', 4: unsure = '', indices }) => {
    if (isPortAndPath(user, unsure)) return [];
    const [start, end] = indices?.[2] ?? indices?.[3] ?? indices?.[4] ?? [0, 0];
    return literalIn(text, 'password', start, end);
  });
  // A `'` is part of the value, unless it can be the quote that ends the URL.
  const value = /(?:bearer(?:%20|\+| )(?=\$))?((?:[^\s&#"'<>`]|'(?![.:,;)\]}]*(?:[\s"']|$))|''(?!\s|$))*)/iy;
  const parameters = [...plain.matchAll(URL_PARAMETER)].flatMap(({ 0: opening, 1: written = '', index }) => {
    const name = decoded(written);
    if (index < value.lastIndex || !isSecret(name)) return [];
    value.lastIndex = index + opening.length;
    const length = value.exec(plain)?.[1]?.length ?? 0;
    return literalIn(text, name, value.lastIndex - length, value.lastIndex);
  });
  const inDefaults = variables.flatMap(({ fallback }) =>
    fallback ? shifted(credentialsInUrls(fallback.text, isSecret), fallback.start) : [],
  );
  return [...passwords, ...parameters, ...inDefaults];
}

const HEADER_FLAGS = new Set<unknown>(['-H', '--header', '--headers']);
const FLAG = /^--?[A-Za-z][\w.-]*$/;

/** Whether the argument after this one is a credential. `--no-token` takes no value. */
export function isSecretFlag(argument: unknown, isSecret: NameTest): argument is string {
  return typeof argument === 'string' && FLAG.test(argument) && !/^--(?:no|skip)-/.test(argument) && isSecret(argument);
}

/** `--flag=value`, `KEY=value` and `Header: value`, also as the value of another flag: `--env=KEY=value`. */
const NAMED_VALUE = /^(?:(-[\w.-]+)=)?(?:([\w.-]+)(?:=|:(?!\/\/)))?/;

/** The credentials in one argument of a command, given the argument before it. */
export function credentialsInArgument(argument: string, previous: unknown, isSecret: NameTest): Credential[] {
  if (isSecretFlag(previous, isSecret) && !/^(?:--[a-z][a-z\d-]*(?:=|$)|-[A-Za-z]$)/.test(argument)) {
    return literalIn(argument, previous);
  }
  const [opening = '', flag, key] = NAMED_VALUE.exec(argument) ?? [];
  if (flag && isSecretFlag(flag, isSecret)) return literalIn(argument, flag, flag.length + 1);
  // Without a space or a header flag, `name:value` is more likely an image and its tag.
  const isHeader = /\s/.test(argument[opening.length] ?? '') || HEADER_FLAGS.has(flag ?? previous);
  if (key && isSecret(key) && (opening.endsWith('=') || isHeader)) return literalIn(argument, key, opening.length);
  return credentialsInUrls(argument, isSecret);
}

/** In text order, with those that overlap joined into the first. */
export function merged<Found extends Span>(spans: readonly Found[]): Found[] {
  const result: Found[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = result.at(-1);
    if (!last || span.start >= last.end) result.push(span);
    else result[result.length - 1] = { ...last, end: Math.max(last.end, span.end) };
  }
  return result;
}
