// What a platform's row is made of. Each step only adds what is missing, so the user's own changes stay.
import { isDeepStrictEqual } from 'node:util';
import { isRecord, valueAt } from '../../base/data.ts';
import { t } from '../../base/language.ts';
import { type Draft, unexpectedValue } from './draft.ts';
import { JsonFile, type JsonPath } from './json-file.ts';
import type { Setup } from './setup.ts';

export type Step = (draft: Draft, setup: Setup) => void;
export type Entry = Readonly<Record<string, unknown>>;

export const PROGRAM = 'trismind-lsp';
export const ENTRY_NAME = 'trismind';
const STARTS_A_SERVER = /agent-server|--stdio/;

/** A key that the platform requires of the file. */
export function setting(file: string, key: string, value: unknown): Step {
  return (draft) => new JsonFile(draft, file).setDefault([key], value);
}

/** The first of the files that exists, or else the last. */
export function firstOf(draft: Draft, files: readonly string[]): JsonFile {
  return new JsonFile(draft, files.find((file) => draft.project.store.entry(file)) ?? files.at(-1) ?? '');
}

/** Our entry in a map of servers. */
export function server(files: string | readonly string[], key: string, entry: Entry): Step {
  return (draft) => {
    const file = firstOf(draft, [files].flat());
    if (typeof file.get([key]) !== 'boolean') return completeEntry(draft, file, [key, ENTRY_NAME], entry);
    const message = t(
      `"${key}" is a switch here, so no server was added. Remove it and sync again to add one.`,
      `这里的 "${key}" 是开关，因此没有添加服务器。如需添加，请删除它后重新同步。`,
    );
    draft.notice({ code: 'setting-kept', message, file: file.path });
  };
}

export function completeEntry(draft: Draft, file: JsonFile, path: JsonPath, entry: Entry): void {
  const found = file.get(path);
  if (found === undefined) return file.setDefault(path, entry);
  if (!isRecord(found)) throw unexpectedValue(file.path, path.map(String));
  const command = found.command ?? found.url ?? entry.command;
  if (isDeepStrictEqual(command, entry.command) || startsOurServer(found)) {
    const { initializationOptions = {}, ...fields } = entry;
    for (const [key, value] of Object.entries(fields)) file.setDefault([...path, key], value);
    for (const [key, value] of Object.entries(initializationOptions as Entry)) {
      file.setDefault([...path, 'initializationOptions', key], value);
    }
  }
  noteIfForeign(draft, file.path, file.get(path));
}

function startsOurServer(entry: unknown): boolean {
  const words = [valueAt(entry, ['command']), valueAt(entry, ['args'])].flat();
  return words.some((word) => typeof word === 'string' && STARTS_A_SERVER.test(word));
}

export function noteIfForeign(draft: Draft, file: string, entry: unknown): void {
  if (startsOurServer(entry)) return;
  const message = t(
    `The entry "${ENTRY_NAME}" does not seem to start ${PROGRAM}, and was left as it is. Remove it and sync again to get the usual one.`,
    `条目 "${ENTRY_NAME}" 似乎不会启动 ${PROGRAM}，已保持原样。如需默认条目，请删除它后重新同步。`,
  );
  draft.notice({ code: 'entry-kept', message, file });
}

/** Our hook in the list for an event. One that runs `agent-hook` in any way will do. */
export function hook(file: string, event: string, item: Entry): Step {
  return (draft) => {
    const json = new JsonFile(draft, file);
    if (!JSON.stringify(json.get(['hooks', event]) ?? []).includes('agent-hook')) json.append(['hooks', event], item);
  };
}

/** Only the platform knows whom it trusts, and each teammate must do it, so this is said at every sync. */
export function needsTrust(file: string, host: string): Step {
  const message = (): string =>
    t(
      `${host} runs this hook only once you have trusted it: enter /hooks there, and again if the hook changes.`,
      `${host} 只有在你信任此钩子后才会运行它：请在其中输入 /hooks；钩子变更后需重新信任。`,
    );
  return (draft) => draft.notice({ code: 'hook-needs-trust', message: message(), file });
}

/** npm installs a `.cmd` on Windows, which a host that spawns without a shell does not find. */
export function needsShellOnWindows(file: string, key: string): Step {
  return (draft) => {
    if (process.platform !== 'win32' || new JsonFile(draft, file).get([key, ENTRY_NAME, 'command']) !== PROGRAM) return;
    const entry = `"command": "cmd", "args": ["/c", "${PROGRAM}", "--stdio"]`;
    const message = t(
      `On Windows the host may not find this language server (ENOENT). If so, set ${entry}. That works on Windows alone, so commit it only if the whole team uses Windows.`,
      `在 Windows 上，宿主可能找不到此语言服务器（ENOENT）。若如此，请设为 ${entry}。该写法仅适用于 Windows，因此只有全队都用 Windows 时才应提交。`,
    );
    draft.notice({ code: 'windows-needs-shell', message, file });
  };
}

/**
 * pi gives a file to the first server that takes it, and its own YAML server comes before any of ours.
 * That one is switched off once, with our first entry: a user who brings it back, or has set it up, keeps it.
 */
export function piServer(file: string, entry: Entry): Step {
  return (draft) => {
    const json = new JsonFile(draft, file);
    const names = [json.get(['servers'])].flat().map((item) => valueAt(item, ['name']));
    if (names.includes(ENTRY_NAME)) return completeEntry(draft, json, ['servers', names.indexOf(ENTRY_NAME)], entry);
    json.append(['servers'], { name: ENTRY_NAME, ...entry });
    if (!names.includes('yaml')) return json.include(['disabled'], 'yaml');
    const message = t(
      `Your server "yaml" comes first, so pi will not ask ${PROGRAM} about YAML files.`,
      `你的 "yaml" 服务器排在前面，因此 pi 不会就 YAML 文件询问 ${PROGRAM}。`,
    );
    draft.notice({ code: 'setting-kept', message, file });
  };
}
