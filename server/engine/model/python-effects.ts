import type { PythonCall, PythonCalls, PythonName } from '../syntax/script/outline.ts';

export const PERMISSIONS = ['read', 'write', 'destructive', 'network'] as const;
export type Permission = (typeof PERMISSIONS)[number];

/** An import or a call, and one thing that it lets a module do. */
export interface Effect extends PythonName {
  readonly permission: Permission;
}

const oneOf = (names: string): RegExp =>
  new RegExp(`^(?:${names.trim().replaceAll('.', '\\.').replaceAll('*', '\\w*').replace(/\s+/g, '|')})$`);
const within = (modules: string): RegExp => new RegExp(oneOf(modules).source.replace(/\$$/, '(?:\\.|$)'));

const READS: readonly Permission[] = ['read'];
const WRITES: readonly Permission[] = ['write'];
const DESTROYS: readonly Permission[] = ['write', 'destructive'];

const NETWORK_MODULES = within(`
  requests httpx aiohttp urllib.request urllib3 http.client socket ftplib imaplib poplib smtplib aiosmtplib yagmail
  xmlrpc.client telnetlib websocket websockets grpc paramiko pycurl curl_cffi selenium playwright feedparser boto3
  google.cloud googleapiclient azure openai anthropic dashscope zhipuai slack_sdk lark_oapi github gitlab stripe twilio
  sendgrid tavily duckduckgo_search psycopg* pymysql pymongo redis elasticsearch`);

/** By the name that a call has once its import is followed. */
const FUNCTIONS: readonly (readonly [RegExp, readonly Permission[]])[] = [
  // Another program, or code from a string, can do anything.
  [
    oneOf(`subprocess.run subprocess.call subprocess.check_* subprocess.Popen subprocess.get* os.system os.popen os.exec*
      os.spawn* os.posix_spawn* asyncio.create_subprocess_* pty.spawn eval exec`),
    PERMISSIONS,
  ],
  [oneOf('os.remove os.unlink os.rmdir os.removedirs os.truncate shutil.rmtree send2trash.send2trash'), DESTROYS],
  [oneOf('os.mkdir os.makedirs os.rename* os.replace os.chmod os.symlink shutil.copy* shutil.move'), WRITES],
  [oneOf('os.listdir os.scandir os.walk glob.glob glob.iglob pandas.read_*'), READS],
  [oneOf('asyncio.open_connection'), ['read', 'write', 'network']],
];

/** By a method's name, whatever it is called on. */
const METHODS: readonly (readonly [RegExp, readonly Permission[]])[] = [
  [oneOf('unlink rmdir'), DESTROYS],
  [oneOf('write_text write_bytes mkdir to_excel to_sql'), WRITES],
  [oneOf('read_text read_bytes iterdir rglob'), READS],
];

/** The same, in a module that imports a client. A bare `.get` is most often a dictionary's, and says nothing. */
const CLIENT_METHODS: readonly (readonly [RegExp, readonly Permission[]])[] = [
  [oneOf('delete delete_* drop drop_* flushdb flushall'), DESTROYS],
  [oneOf('post put patch send send_* sendall sendmail sendto stor* put_* upload* insert_* chat_postMessage'), WRITES],
  [oneOf('urlopen recv* retr* fetch* download* get_object'), READS],
];

const lookUp = (table: typeof METHODS, name: string): readonly Permission[] | undefined =>
  table.find(([pattern]) => pattern.test(name))?.[1];

function permissionsOfCall({ name, strings, keywords, count }: PythonCall, hasClient: boolean): readonly Permission[] {
  const method = name.slice(name.lastIndexOf('.') + 1);
  const isQualified = method !== name;
  if (method === 'open' && !/^(?:webbrowser|os)\./.test(name))
    return strings.some((mode) => /^[rbt]{0,2}[wax+][rwbt+]{0,2}$/.test(mode)) ? WRITES : READS;
  if (isQualified && /^execute(?:many|script)?$/.test(method) && strings[0]) return permissionsOfSql(strings[0]);
  const known = lookUp(FUNCTIONS, name) ?? (isQualified ? lookUp(METHODS, method) : undefined);
  if (known || !hasClient || !isQualified) return known ?? [];
  if (/^(?:[Rr]equest|urlopen|stream)$/.test(method)) {
    const verb = strings.find((text) => /^(?:get|head|post|put|patch|delete)$/i.test(text))?.toLowerCase();
    // urllib posts when it is given data.
    const hasData = name.startsWith('urllib.') && (keywords.includes('data') || count - keywords.length > 1);
    return (verb && lookUp(CLIENT_METHODS, verb)) || (!verb && hasData ? WRITES : READS);
  }
  return lookUp(CLIENT_METHODS, method) ?? (method === 'get' && NETWORK_MODULES.test(name) ? READS : []);
}

function permissionsOfSql(statement: string): readonly Permission[] {
  if (/^\s*(?:delete|drop|truncate)\b/i.test(statement)) return DESTROYS;
  if (/^\s*(?:insert|update|replace|create|alter|merge)\b/i.test(statement)) return WRITES;
  return /^\s*(?:select|with)\b/i.test(statement) ? READS : [];
}

/** What a module seems able to do. It is a guess from names: nothing is run, and no installed package is read. */
export function effectsOf({ imports, calls }: PythonCalls): Effect[] {
  const clients = imports.filter(({ name }) => NETWORK_MODULES.test(name));
  const effects = calls.flatMap((call) => {
    const { name, start, end } = call;
    return permissionsOfCall(call, clients.length > 0).map((permission) => ({ name, start, end, permission }));
  });
  // What is on the other end answers, unless it is a mail server.
  const answering = clients.filter(({ name }) => !/smtp|mail|sendgrid/.test(name));
  return [
    ...effects,
    ...clients.map((client) => ({ ...client, permission: 'network' as const })),
    ...answering.map((client) => ({ ...client, permission: 'read' as const })),
  ];
}
