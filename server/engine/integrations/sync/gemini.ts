import { isDeepStrictEqual } from 'node:util';
import { t } from '../../base/language.ts';
import type { Draft } from './draft.ts';
import { addImport, leadsToAgentsFile } from './entry-file.ts';
import { JsonFile } from './json-file.ts';
import { AGENTS_FILE } from '../../edit/markdown/synced-block.ts';
import { ENTRY_NAME, type Entry, server, type Step } from './steps.ts';

export const GEMINI_SETTINGS = '.gemini/settings.json';
const GEMINI_FILE = 'GEMINI.md';
const LIST = ['context', 'fileName'];
const OUR_ENTRY = ['mcpServers', ENTRY_NAME];
/** What version 0.1.0 gave a project that had no list. */
const EARLIER_LIST = [GEMINI_FILE, AGENTS_FILE];

/**
 * A project's `context.fileName` replaces each user's own, so none is made: GEMINI.md, which Gemini reads whatever
 * the list says, imports the block. A list that the project has anyway is added to.
 */
export function geminiSetup(entry: Entry): Step {
  return (draft, setup) => {
    const json = new JsonFile(draft, GEMINI_SETTINGS);
    const looksOurs = (): boolean =>
      isDeepStrictEqual(json.get(LIST), EARLIER_LIST) && !leadsToAgentsFile(draft, GEMINI_FILE);
    if (looksOurs() && json.get(OUR_ENTRY) && !json.get([...OUR_ENTRY, 'description'])) removeList(draft, json);

    if (json.get(LIST) === undefined) addImport(draft, GEMINI_FILE);
    else if (!leadsToAgentsFile(draft, GEMINI_FILE)) json.include(LIST, AGENTS_FILE);
    server(GEMINI_SETTINGS, 'mcpServers', entry)(draft, setup);
    // Version 0.1.0 wrote no description, so one tells the next sync that this list is the project's own.
    if (looksOurs()) json.setDefault([...OUR_ENTRY, 'description'], 'The tools of this TrisMind project');
  };
}

function removeList(draft: Draft, json: JsonFile): void {
  json.remove(Object.keys(json.get(['context']) ?? {}).length > 1 ? LIST : ['context']);
  const message = t(
    `"context.fileName" is taken out, because it replaced each user's own list. ${GEMINI_FILE} imports ${AGENTS_FILE} instead.`,
    `已移除 "context.fileName"，因为它会取代每位用户自己的列表。现改由 ${GEMINI_FILE} 导入 ${AGENTS_FILE}。`,
  );
  draft.notice({ code: 'setting-corrected', message, file: json.path });
}
