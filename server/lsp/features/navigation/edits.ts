import { type Notice, t } from '../../../engine/api/base.ts';
import type { Project } from '../../../engine/api/index.ts';
import { editsOnDisk } from '../../disk-client.ts';
import type { Client, FeatureContext } from '../../feature.ts';

export function movesFolders({ capabilities }: Client): boolean {
  return capabilities.workspace?.workspaceEdit?.resourceOperations?.includes('rename') ?? false;
}

/** An edit of what is on the disk would garble an editor's older text. */
export function isOutdated(context: FeatureContext, project: Project, file: string): boolean {
  return !editsOnDisk(context.client) && context.openFiles(project).get(file)?.state === 'outdated';
}

export function outdatedMessage(file: string): string {
  return t(
    `${file} has changed on the disk since the editor loaded it. Reload it.`,
    `${file} 在编辑器载入后已在磁盘上被修改。请重新载入。`,
  );
}

const NOTICES_SHOWN = 3;
const PLACES_SHOWN = 5;

/** In one line, because a longer message stops Neovim until a key is pressed. */
export function showNotices(context: FeatureContext, notices: readonly Notice[]): void {
  const placesByMessage = new Map<string, string[]>();
  for (const { message, file, line } of notices) {
    const places = placesByMessage.get(message) ?? [];
    if (file !== undefined) places.push(line === undefined ? file : `${file}:${line}`);
    placesByMessage.set(message, places);
  }
  const sentences = [...placesByMessage].map(([message, places]) =>
    places.length > 0 ? `${message} (${firstOf(places, PLACES_SHOWN).join(', ')})` : message,
  );
  const level = notices.some(({ code }) => code === 'not-mended') ? 'warning' : 'info';
  if (sentences.length > 0) context.showMessage(level, firstOf(sentences, NOTICES_SHOWN).join(' '));
}

function firstOf(items: readonly string[], count: number): readonly string[] {
  return items.length > count ? [...items.slice(0, count), '…'] : items;
}
