import * as z from 'zod/mini';
import { isRecord, valueAt, recordAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { MAX_NESTING } from '../../base/limits.ts';
import { Refusal } from '../../base/refusal.ts';
import { changeOf, type FileCreation, type Notice, type Plan } from '../../base/change.ts';
import { formatDocument } from '../../edit/yaml/edit.ts';
import { findSecrets } from './literal-secrets.ts';
import { isVariableName, type ServerConfig, withAssignmentsAsEnv } from './server-config.ts';
import { fitsIn } from './tools.ts';
import { VariableNames } from './variable-names.ts';
import { diagnosticsOf } from '../../check/resource.ts';
import { CONFIG_FILE, mainFileOf } from '../../model/layout.ts';
import type { Project } from '../../model/project.ts';
import { idsOf } from '../../model/resources.ts';
import { naturalSeverityOf } from '../../check/silencing.ts';
import { findLiteralCredentials } from '../../secrets/credentials.ts';
import { endsInSensitiveWord } from '../../secrets/names.ts';
import { secretsInText } from '../../secrets/patterns.ts';
import { findVariables, holdsLiteral } from '../../secrets/variables.ts';
import { toData } from '../../syntax/yaml/navigate.ts';
import { parseYaml } from '../../syntax/yaml/parse.ts';
import { requireFreeId } from '../../model/require.ts';
import { newDocument } from '../kinds/kind.ts';
import { viewOf } from '../../model/views.ts';
import { CONNECTION_FIELDS, MCP } from '../../model/fields.ts';
import { absentField } from '../../model/field-map/writing.ts';

export interface AddedServer {
  readonly kind: 'mcp';
  readonly id: string;
  readonly type: 'remote' | 'local';
  readonly config: string;
}

/** Checks the id and the config, and refuses a literal secret. */
export function planMcpServer(project: Project, id: string, config: unknown): Plan<AddedServer> {
  const { creation, type, notices } = newServerFile(
    project,
    id,
    isLocal(config) ? withAssignmentsAsEnv(config) : config,
  );
  return {
    change: changeOf({ creations: [creation] }),
    notices,
    details: { kind: 'mcp', id, type, config: creation.path },
  };
}

const LOCAL = z.object({
  type: z.literal('local'),
  command: z.string(),
  args: z.optional(z.array(z.string())),
  env: z.optional(z.record(z.string(), z.unknown())),
});

const isLocal = (config: unknown): config is ServerConfig => LOCAL.safeParse(config).success;

/** The `config.yaml` of a new server, if it would have no error. Its warnings are the notices. */
export function newServerFile(
  project: Project,
  id: string,
  config: unknown,
): { creation: FileCreation; type: ServerConfig['type']; notices: Notice[] } {
  const resource = requireFreeId(project, 'mcp', id);
  if (!isRecord(config) || !fitsIn(config, MAX_NESTING)) {
    throw new Refusal(
      'mcp-config-invalid',
      t(
        'The config of an MCP server is an object, such as {"type":"remote","url":"https://…"}.',
        'MCP 服务器的配置必须是对象，例如 {"type":"remote","url":"https://…"}。',
      ),
    );
  }
  refuseLiteralSecrets(config);
  const spelling = project.spellingOf('mcp');
  // The type alone goes without saying.
  const lost = CONNECTION_FIELDS.find(
    (field) => field !== MCP.type && spelling.lacks(field) && valueAt(config, field.steps) !== undefined,
  );
  if (lost) throw absentField(lost.steps);
  const path = mainFileOf(resource);
  const text = newDocument(project, 'mcp', config);
  const creation = { path, content: text };
  const faults = diagnosticsOf(project.after(changeOf({ creations: [creation] })), resource);
  const errors = faults.filter((fault) => naturalSeverityOf(fault) === 'error');
  if (errors[0]) {
    const code = errors[0].code === 'mcp-insecure-url' ? errors[0].code : 'mcp-config-invalid';
    throw new Refusal(
      code,
      errors
        .slice(0, 5)
        .map(({ message }) => message)
        .join('\n'),
    );
  }
  const notices = faults.map(({ code, message }): Notice => ({ code, message, file: path }));
  return {
    creation,
    type: config.type === 'local' ? 'local' : 'remote',
    notices: [...notices, ...likelySecretNotices(path, config)],
  };
}

/** Knows every variable that the project already uses. */
export function variableNamesOf(project: Project, alsoTaken: Iterable<string> = []): VariableNames {
  const files = [CONFIG_FILE, ...idsOf(project, 'mcp').map((id) => mainFileOf({ kind: 'mcp', id }))];
  const taken = [
    ...files.flatMap((path) => findVariables(project.store.text(path) ?? '').map(({ name }) => name)),
    ...idsOf(project, 'mcp').flatMap((id) => viewOf(project, 'mcp', id).values.auth?.token_env ?? []),
  ];
  return new VariableNames([...taken, ...alsoTaken]);
}

export function refuseLiteralSecrets(config: object): void {
  const holdsSecret = ([key, value]: [string, unknown]): boolean => {
    if (typeof value !== 'string') return false;
    if (key !== 'token_env') return endsInSensitiveWord(key) && holdsLiteral(value);
    return holdsLiteral(value) && (!isVariableName(value) || secretsInText(value).length > 0);
  };
  const fields = new Set([
    ...findLiteralCredentials(config).map(({ path }) => path.join('.')),
    ...Object.entries(config)
      .filter(holdsSecret)
      .map(([key]) => key),
    ...Object.entries(recordAt(config, 'auth'))
      .filter(holdsSecret)
      .map(([key]) => `auth.${key}`),
  ]);
  if (fields.size === 0) return;
  const list = [...fields].join(', ');
  throw new Refusal(
    'mcp-secret',
    t(
      `${list} holds a literal secret, which must not be written to the project. Keep it in an environment variable, and write \${NAME} in its place, in single quotes in a shell.`,
      `${list} 含有明文密钥，不能写入项目。请把它保存在环境变量中，并在原处写 \${NAME}（在 shell 中用单引号包裹）。`,
    ),
  );
}

/** No rule forbids these, so they only get a notice. A project's own schema may allow fields that we cannot read. */
function likelySecretNotices(path: string, config: object): Notice[] {
  const strings = z.optional(z.record(z.string(), z.string()));
  const shape = z.object({
    url: z.optional(z.string()),
    headers: strings,
    env: strings,
    args: z.optional(z.array(z.string())),
  });
  const fields = shape.safeParse(toData(parseYaml(formatDocument(config)).root)).data;
  return findSecrets({ type: 'local', ...fields }).map((secret) => {
    const field = secret.path.join('.');
    return {
      code: 'mcp-likely-secret',
      file: path,
      message: t(
        `${field} looks like a secret. If it is one, replace it with \${NAME} before you commit.`,
        `${field} 看起来是密钥。如果确实如此，请在提交前把它换成 \${NAME}。`,
      ),
    };
  });
}
