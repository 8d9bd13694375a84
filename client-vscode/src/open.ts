import { commands, Range, type TextDocumentShowOptions } from 'vscode';
import { type Project, uriIn } from './projects.ts';

/** Lines count from 1, as the engine gives them. */
export interface FilePlace {
  readonly file: string;
  readonly line?: number;
  /** With it, the lines are selected. */
  readonly endLine?: number;
}

export function selectionOf({ line, endLine }: FilePlace): Range | undefined {
  return line === undefined ? undefined : new Range(line - 1, 0, endLine ?? line - 1, 0);
}

export async function openPlace(
  project: Pick<Project, 'uri'>,
  place: FilePlace,
  options?: TextDocumentShowOptions,
): Promise<void> {
  const selection = selectionOf(place);
  await commands.executeCommand('vscode.open', uriIn(project, place.file), { selection, ...options });
}
