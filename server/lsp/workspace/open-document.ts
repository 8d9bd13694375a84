import type { TextDocumentContentChangeEvent, TextDocumentItem } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { withoutBom } from '../../engine/api/base.ts';
import type { FileContent } from '../../engine/api/index.ts';
import type { OpenFile } from '../feature.ts';
import type { Place } from '../uris.ts';

/**
 * A document in the editor. The protocol never says whether one is modified, so that is worked out from the disk:
 * only modified text is laid over the project, and an untouched buffer cannot hide an outside change.
 */
export class OpenDocument implements OpenFile, Place {
  readonly uri: string;
  readonly path: string;
  state: OpenFile['state'] = 'unsaved';
  #content: TextDocument;
  /** The editor's text when it was last opened or saved. */
  #pristine: string;

  constructor({ uri, languageId, version, text }: TextDocumentItem, path: string) {
    this.uri = uri;
    this.path = path;
    this.#content = TextDocument.create(uri, languageId, version, text);
    this.#pristine = text;
  }

  get text(): string {
    return this.#content.getText();
  }

  get version(): number {
    return this.#content.version;
  }

  change(changes: TextDocumentContentChangeEvent[], version: number): void {
    this.#content = TextDocument.update(this.#content, changes, version);
    this.state = 'unsaved';
  }

  markSaved(): void {
    this.#pristine = this.text;
    this.state = 'saved';
  }

  compareWith(disk: FileContent): void {
    if (this.#shows(disk)) this.state = 'saved';
    else if (this.state === 'saved') this.state = 'outdated';
  }

  #shows(disk: FileContent): boolean {
    const isPristine = this.text === this.#pristine;
    // The editor made what it could of a file that we cannot read. Until it is edited, the file's fault stands.
    if (disk.status !== 'text' && disk.status !== 'missing') return isPristine;
    if (disk.status === 'missing') return isPristine && asLoaded(this.text) === '';
    return withoutBom(this.text) === disk.text || (isPristine && asLoaded(this.text) === asLoaded(disk.text));
  }
}

/** Editors even out mixed line ends as they load a file, and Neovim adds a last one. */
function asLoaded(text: string): string {
  return withoutBom(text).replace(/\r\n?/g, '\n').replace(/\n$/, '');
}
