// The names of Jinja2 3.1.

export const JINJA_GLOBALS: readonly string[] = ['range', 'lipsum', 'dict', 'cycler', 'joiner', 'namespace', 'self'];

export const BUILT_IN = {
  filter: (
    'abs attr batch capitalize center count d default dictsort e escape filesizeformat first float forceescape format ' +
    'groupby indent int items join last length list lower map max min pprint random reject rejectattr replace reverse ' +
    'round safe select selectattr slice sort string striptags sum title tojson trim truncate unique upper urlencode ' +
    'urlize wordcount wordwrap xmlattr'
  ).split(' '),
  test: (
    'boolean callable defined divisibleby eq equalto escaped even false filter float ge greaterthan gt in integer ' +
    'iterable le lessthan lower lt mapping ne none number odd sameas sequence string test true undefined upper ' +
    '== != > >= < <='
  ).split(' '),
};

/** After a dot, Jinja finds these methods of a dictionary before its keys. */
export const DICT_METHODS: ReadonlySet<string> = new Set(
  'clear copy fromkeys get items keys pop popitem setdefault update values'.split(' '),
);

/** The tags that a plain environment does not know, each with the extension that adds it. */
export const EXTENSION_TAGS: ReadonlyMap<string, string> = new Map([
  ['do', 'jinja2.ext.do'],
  ['break', 'jinja2.ext.loopcontrols'],
  ['continue', 'jinja2.ext.loopcontrols'],
  ['trans', 'jinja2.ext.i18n'],
  ['debug', 'jinja2.ext.debug'],
]);

/** How a key is read after a value: `.name`, or `["name"]` where a dot will not do. */
export function keyAccess(name: string): string {
  const fitsDot = /^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(name) && !DICT_METHODS.has(name);
  return fitsDot ? `.${name}` : `[${JSON.stringify(name)}]`;
}
