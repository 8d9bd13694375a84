import { LineIndex } from '../../base/line-index.ts';
import { applyEdits, type TextEdit } from '../../base/text.ts';
import { type Change, changeOf, type FileEdit, type Notice } from '../../base/change.ts';
import { offsetMover, relocator } from '../../base/relocation.ts';
import { composeEdits } from '../../edit/compose.ts';
import { editYaml, type YamlOperation } from '../../edit/yaml/edit.ts';
import type { Project } from '../../model/project.ts';

/** An offset in a file as it is before the change. */
export interface Place {
  readonly file: string;
  readonly start: number;
}

interface Pending {
  readonly yaml: YamlOperation[];
  readonly text: TextEdit[];
  inTurn: TextEdit[];
}

/** Collects the edits and notices of one write. A file's YAML is edited once, because its places may share values. */
export class Mending {
  readonly project: Project;
  readonly #files = new Map<string, Pending>();
  readonly #notices: { code: string; message: string; place: Place | undefined }[] = [];

  constructor(project: Project) {
    this.project = project;
  }

  editYaml(file: string, ...operations: readonly YamlOperation[]): void {
    this.#pending(file).yaml.push(...operations);
  }

  editText(file: string, edit: TextEdit): void {
    this.#pending(file).text.push(edit);
  }

  /** For edits that must see each other, as two entries that would each start a list. */
  editInTurn(file: string, plan: (text: string) => readonly TextEdit[]): void {
    const pending = this.#pending(file);
    const text = applyEdits(this.project.store.text(file) ?? '', pending.inTurn);
    pending.inTurn = composeEdits(pending.inTurn, text, plan(text));
  }

  notice(code: string, message: string, place?: Place): void {
    this.#notices.push({ code, message, place });
  }

  /** Notices give the file and line that their place has after the change. */
  finish(rest: Partial<Omit<Change, 'edits'>> = {}): { change: Change; notices: Notice[] } {
    const edits = [...this.#files].map(([path, pending]) => this.#fileEdit(path, pending));
    const change = changeOf({ ...rest, edits: edits.filter((file) => file.edits.length > 0) });
    const [relocate, moveOffset] = [relocator(change), offsetMover(change)];
    const editsOf = new Map(edits.map((file) => [file.path, file.edits]));
    const indexes = new Map<string, LineIndex>();
    const lineOf = ({ file, start }: Place): number => {
      const lines =
        indexes.get(file) ?? new LineIndex(applyEdits(this.project.store.text(file) ?? '', editsOf.get(file) ?? []));
      indexes.set(file, lines);
      return lines.positionAt(moveOffset(file, start)).line + 1;
    };
    const notices = this.#notices.map(({ code, message, place }) =>
      place ? { code, message, file: relocate(place.file) ?? place.file, line: lineOf(place) } : { code, message },
    );
    // Two references on one line need only one notice.
    return { change, notices: [...new Map(notices.map((notice) => [JSON.stringify(notice), notice])).values()] };
  }

  #pending(file: string): Pending {
    let pending = this.#files.get(file);
    if (!pending) this.#files.set(file, (pending = { yaml: [], text: [], inTurn: [] }));
    return pending;
  }

  #fileEdit(path: string, { yaml, text, inTurn }: Pending): FileEdit {
    const before = this.project.store.text(path) ?? '';
    const inYaml = yaml.length > 0 ? editYaml(path, before, yaml, { range: this.project.facts(path).yamlSpan }) : [];
    // A template can use one written name in several ways, and each gives the same edit.
    const distinct = new Map(text.map((edit) => [`${edit.start} ${edit.end} ${edit.text}`, edit]));
    return { path, before, edits: [...inYaml, ...distinct.values(), ...inTurn].sort((a, b) => a.start - b.start) };
  }
}
