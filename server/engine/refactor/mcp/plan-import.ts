import { listAt, stringAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { Refusal } from '../../base/refusal.ts';
import { changeOf, type FileCreation, type Notice, type Plan } from '../../base/change.ts';
import { cannotImport, convertEntry, type HostEntry, type HostFile } from './import/entry.ts';
import { translateVariables } from './import/variables.ts';
import { extractSecrets } from './literal-secrets.ts';
import type { ServerConfig } from './server-config.ts';
import type { VariableNames } from './variable-names.ts';
import { isReservedOnWindows, isValidId, validSpelling } from '../../model/ids.ts';
import type { Project } from '../../model/project.ts';
import { idsOf } from '../../model/resources.ts';
import { findVariables } from '../../secrets/variables.ts';
import { redactText } from '../../secrets/redact.ts';
import { newServerFile, variableNamesOf } from './add.ts';
import { viewOf } from '../../model/views.ts';
import type { Unchecked } from '../../model/values.ts';

export interface Imported {
  /** `name` is the one in the imported file. */
  readonly servers: readonly { readonly id: string; readonly name: string; readonly type: ServerConfig['type'] }[];
  readonly skipped: readonly { readonly name: string; readonly reason: string }[];
  /** What the user must now export: a `secret` that the file held, or an `input` that the host asked for or read. */
  readonly variables: readonly ImportedVariable[];
}

interface ImportedVariable {
  readonly name: string;
  readonly server: string;
  readonly field: string;
  readonly from: 'secret' | 'input';
}

interface Arrival {
  readonly server: Imported['servers'][number];
  readonly creation: FileCreation;
  readonly variables: readonly ImportedVariable[];
  readonly notices: readonly Notice[];
}

type Converted = ReturnType<typeof extractSecrets> & ReturnType<typeof translateVariables>;

const MAX_ID_LENGTH = 64;

export function planImport(project: Project, file: HostFile): Plan<Imported> {
  const importer = new Importer(project, file);
  const arrivals: Arrival[] = [];
  const skipped: { name: string; reason: string }[] = [];
  // A name that is a valid id keeps it, even when a respelling of an earlier one would be the same.
  const keepsName = ({ name }: HostEntry): number => Number(idFor(name) === name);
  for (const entry of file.entries.toSorted((a, b) => keepsName(b) - keepsName(a))) {
    try {
      arrivals.push(importer.bringOver(entry));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      skipped.push({ name: entry.name, reason: redactText(error.message).replaceAll('\n', ' ') });
    }
  }
  const skipNotices = skipped.map(
    ({ name, reason }): Notice => ({
      code: 'mcp-import-skipped',
      message: t(`"${name}" was not imported. ${reason}`, `未导入 "${name}"。${reason}`),
    }),
  );
  if (arrivals.length === 0) {
    const lines = [
      t('No server could be imported.', '没有可以导入的服务器。'),
      ...skipNotices.map(({ message }) => `  ${message}`),
    ];
    throw new Refusal('mcp-import-nothing', lines.join('\n'));
  }
  return {
    change: changeOf({ creations: arrivals.map(({ creation }) => creation) }),
    notices: [...arrivals.flatMap(({ notices }) => notices), ...skipNotices],
    details: {
      servers: arrivals.map(({ server }) => server),
      skipped,
      variables: arrivals.flatMap(({ variables }) => variables),
    },
  };
}

class Importer {
  readonly #project: Project;
  readonly #file: HostFile;
  readonly #names: VariableNames;
  readonly #existing: ReadonlyMap<string, string>;
  readonly #given = new Set<string>();

  constructor(project: Project, file: HostFile) {
    this.#project = project;
    this.#file = file;
    this.#names = variableNamesOf(project, file.variableNames);
    const addressAt = (id: string): string => addressOf(viewOf(project, 'mcp', id).unchecked);
    this.#existing = new Map(idsOf(project, 'mcp').map((id) => [id, addressAt(id)]));
  }

  /** Throws a `Refusal` that says why the server cannot come over. */
  bringOver({ name, entry, otherProject }: HostEntry): Arrival {
    if (otherProject !== undefined) {
      throw cannotImport(t(`It belongs to another project, ${otherProject}.`, `它属于另一个项目 ${otherProject}。`));
    }
    const { config: written, dropped, optional } = convertEntry(entry);
    const convert = (nameFor: (key: string, value: string) => string): Converted => {
      const { config, ...found } = translateVariables(written, this.#file, this.#project.root, nameFor);
      return { ...extractSecrets(config, nameFor), ...found };
    };
    const id = this.#freeId(name, addressOf(convert(() => 'ANY').config));
    const { config, extracted, replaced, braced } = convert((key, value) => this.#names.nameFor(id, key, value));
    const { creation, type, notices } = newServerFile(this.#project, id, config);
    this.#given.add(id);

    const variables = [
      ...extracted.map(({ name, field }): ImportedVariable => ({ name, server: id, field, from: 'secret' })),
      ...replaced.map(({ name, field }): ImportedVariable => ({ name, server: id, field, from: 'input' })),
    ];
    const file = creation.path;
    if (id !== name) {
      notices.push({
        code: 'mcp-import-renamed',
        file,
        message: t(`"${name}" is now "${id}".`, `"${name}" 已改名为 "${id}"。`),
      });
    }
    if (dropped.length > 0) {
      const keys = dropped.join(', ');
      const message = t(
        `Left out, because TrisMind has no such field: ${keys}.`,
        `TrisMind 没有对应的字段，已略去：${keys}。`,
      );
      notices.push({ code: 'mcp-import-dropped', file, message });
    }
    return {
      server: { id, name, type },
      creation,
      variables,
      notices: [
        ...notices,
        ...meaningNotices(creation, optional, braced),
        ...variables.map((each) => exportNotice(each, file)),
      ],
    };
  }

  /** Respelling can give two servers one id, and then the later one is numbered. A second import adds nothing. */
  #freeId(name: string, address: string): string {
    const base = idFor(name);
    for (let number = 1; ; number++) {
      const id = number === 1 ? base : `${base}_${number}`;
      const existing = this.#existing.get(id);
      if (existing === address || (existing !== undefined && id === name)) {
        throw cannotImport(t(`The project already has a server "${id}".`, `项目中已有名为 "${id}" 的服务器。`));
      }
      if (existing === undefined && !this.#given.has(id)) return id;
    }
  }
}

function idFor(name: string): string {
  const isValid = isValidId('mcp', name) && !isReservedOnWindows(name);
  return (isValid ? name : validSpelling('mcp', name.toLowerCase())).slice(0, MAX_ID_LENGTH);
}

/** Where a server is, whatever its variables are called. */
function addressOf({ url, command, args }: Unchecked<'mcp'>): string {
  const words = [stringAt(url) ?? stringAt(command), ...listAt(args)];
  return words.join('\0').replace(/\$\{[^${}]*\}/g, '${}');
}

/** Where a variable that is not set has another effect than it had under its host. */
function meaningNotices(
  { path: file, content }: FileCreation,
  optional: readonly string[],
  braced: ReadonlySet<string>,
): Notice[] {
  // What only looked like a variable inside a password has left with the password, and must not be shown.
  const kept = new Map(findVariables(content.toString()).map(({ name, fallback }) => [name, fallback]));
  return [...kept].flatMap(([name, fallback]) => {
    if (!braced.has(name) && !optional.includes(name)) return [];
    const message = braced.has(name)
      ? t(
          `$${name} now reads \${${name}}. Gemini CLI keeps the text where ${name} is not set; here it must be set. If it was meant as text, write it back.`,
          `$${name} 已改为 \${${name}}。${name} 未设置时，Gemini CLI 会保留原文，这里则要求必须设置。如果它本来就是普通文本，请改回去。`,
        )
      : fallback
        ? t(
            `Codex leaves ${name} out where it is not set. Here it then has its default, or is empty: a local server gets it empty, and an empty header is not sent.`,
            `${name} 未设置时，Codex 会略去它；这里则取默认值或为空：本地服务器会收到空值，空的请求头不会发送。`,
          )
        : t(`${name} was optional in Codex. Here it must be set.`, `${name} 在 Codex 中是可选的，这里必须设置。`);
    return [{ code: 'mcp-import-meaning', file, message }];
  });
}

function exportNotice({ name, field, from }: ImportedVariable, file: string): Notice {
  const message =
    from === 'secret'
      ? t(
          `${field} held a secret, and now reads \${${name}}. Export ${name} with the value from the imported file.`,
          `${field} 含有密钥，已改为 \${${name}}。请把环境变量 ${name} 设为原文件中的值。`,
        )
      : t(
          `${field} was asked for or read by its host, and now reads \${${name}}. Export ${name} with that value.`,
          `${field} 原先由宿主程序询问或读取，已改为 \${${name}}。请把环境变量 ${name} 设为该值。`,
        );
  return { code: 'mcp-variable-needed', file, message };
}
