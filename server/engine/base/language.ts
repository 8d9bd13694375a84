export type Language = 'en' | 'zh';

// One process serves one person, so the language is set once, by the front.
let current: Language = 'en';
let ofCall: (() => Language | undefined) | undefined;

export function setLanguage(language: Language): void {
  current = language;
}

/** For the library, where calls in both languages can be under way at once. */
export function setLanguageSource(source: () => Language | undefined): void {
  ofCall = source;
}

export function currentLanguage(): Language {
  return ofCall?.() ?? current;
}

/** The language that a tag such as `zh-CN` or `en_US.UTF-8` asks for, if we have it. */
export function languageOfTag(tag: string | undefined): Language | undefined {
  const primary = tag?.toLowerCase().split(/[-_.]/)[0];
  return primary === 'en' || primary === 'zh' ? primary : undefined;
}

/** The first tag that names a language we have, else the system's. */
export function chooseLanguage(...tags: (string | undefined)[]): Language {
  for (const tag of tags) {
    const language = languageOfTag(tag);
    if (language) return language;
  }
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  // Intl is slow to start, and only Windows and macOS have a locale outside the environment.
  const system =
    LC_ALL ||
    LC_MESSAGES ||
    LANG ||
    (process.platform === 'linux' ? 'en' : Intl.DateTimeFormat().resolvedOptions().locale);
  return languageOfTag(system) ?? 'en';
}

/** A message in both languages. Call it when the text is needed, never while a module loads. */
export function t(en: string, zh: string): string {
  return currentLanguage() === 'zh' ? zh : en;
}

/** Text for a table that is built before the language is known. */
export type Phrase = () => string;

/** `1 file`, `2 files`: for the English half of a message. */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}
