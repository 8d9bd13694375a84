import { type CancellationToken, CancellationTokenSource, type QuickPickItem, ThemeIcon, window } from 'vscode';
import { errorMessage, t } from '../../../server/engine/api/base.ts';
import { KINDS, listOf } from '../kinds.ts';
import { STAYS_OPEN, withoutIcons } from '../messages.ts';
import { type FilePlace, openPlace } from '../open.ts';
import type { Project } from '../projects.ts';
import type { Services } from '../services.ts';
import { type Aim, pickId, placeOf } from './ask.ts';

/** One without a place is a remark. */
type Hit = QuickPickItem & { readonly place?: FilePlace };

const PAUSE_MS = 120;
const MAX_RESOURCES = 50;
const MAX_EXCERPT = 300;

export async function searchResources(services: Services, aim: Aim): Promise<void> {
  const project = (await placeOf(services, aim))?.project;
  if (!project) return;
  await search(project, t('Search resources', '搜索资源'), async (text, token) => {
    if (text === '') return undefined;
    const hits = await services.server.query(
      'trismind.search',
      { root: project.root, text, limit: MAX_RESOURCES },
      token,
    );
    return hits.map(({ kind, id, name, description, file, line }) => {
      const { label, icon } = kind === 'mcp-tool' ? KINDS.mcp : KINDS[kind];
      return {
        label: withoutIcons(id),
        iconPath: new ThemeIcon(icon),
        description: withoutIcons([label, name !== id && name].filter(Boolean).join(' · ')),
        detail: withoutIcons(description),
        place: { file, line },
      };
    });
  });
}

export async function searchKnowledge(services: Services, aim: Aim): Promise<void> {
  const place = await placeOf(services, aim);
  if (!place) return;
  const [{ server }, { project }] = [services, place];
  const [first, second] = await listOf(server, project, 'knowledge');
  const aimed = place.kind === 'knowledge' ? place.id : undefined;
  const id = aimed ?? (first && !second ? first.id : await pickId(services, project, 'knowledge'));
  if (id === undefined) return;
  await search(project, t(`Search the Knowledge ${id}`, `搜索 Knowledge ${id}`), async (query, token) => {
    const passages = await server.query('trismind.knowledge.preview', { root: project.root, id, query }, token);
    return passages.map(({ file, startLine: line, endLine, text }) => {
      const [head = '', ...rest] = text.trim().split('\n');
      return {
        label: withoutIcons(head.replace(/^#+\s+/, '').slice(0, MAX_EXCERPT)),
        description: withoutIcons(`${file.replace(`knowledge/${id}/`, '')}:${line}`),
        detail: withoutIcons(rest.join(' ').trim().slice(0, MAX_EXCERPT)),
        place: { file, line, endLine },
      };
    });
  });
}

/** A list that the engine fills as the user types. `find` gives undefined when there is nothing to search for. */
async function search(
  project: Project,
  title: string,
  find: (text: string, token: CancellationToken) => Promise<Hit[] | undefined>,
): Promise<void> {
  const placeholder = t('Words in English or Chinese', '中文或英文关键词');
  // VS Code would put labels that match first, and so undo the ranking. Its types leave `sortByLabel` out.
  const list = Object.assign(window.createQuickPick<Hit>(), { title, placeholder, sortByLabel: false }, STAYS_OPEN);
  let latest = new CancellationTokenSource();
  let timer: NodeJS.Timeout | undefined;
  const fill = async ({ token }: CancellationTokenSource): Promise<void> => {
    const hits = await find(list.value.trim(), token).catch((error: unknown): Hit[] => [
      { label: `$(error) ${withoutIcons(errorMessage(error))}` },
    ]);
    if (token.isCancellationRequested) return;
    const shown = hits?.length === 0 ? [{ label: t('No match', '没有结果') }] : (hits ?? []);
    list.items = shown.map((hit) => ({ ...hit, alwaysShow: true }));
    list.busy = false;
  };
  const stop = (): void => {
    clearTimeout(timer);
    latest.cancel();
  };
  const restart = (): void => {
    stop();
    list.busy = true;
    latest = new CancellationTokenSource();
    timer = setTimeout(() => void fill(latest), PAUSE_MS);
  };
  const place = await new Promise<FilePlace | undefined>((resolve) => {
    list.onDidChangeValue(restart);
    list.onDidAccept(() => list.selectedItems[0]?.place && resolve(list.selectedItems[0].place));
    list.onDidHide(() => resolve(undefined));
    list.show();
    restart();
  });
  stop();
  list.dispose();
  if (place) await openPlace(project, place);
}
