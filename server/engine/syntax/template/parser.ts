import { t } from '../../base/language.ts';
import { MAX_NESTING } from '../../base/limits.ts';
import { didYouMean, nearMisses } from '../../base/near-miss.ts';
import { EXTENSION_TAGS } from './builtins.ts';
import { parseCondition, parseTuple } from './expressions.ts';
import { Fault, shortened, tooDeep, unclosedBlock } from './faults.ts';
import { TAG_PARSERS } from './statements.ts';
import { TokenStream } from './token-stream.ts';
import type { Tag, Token } from './tokens.ts';
import type { Statement } from './tree.ts';
import type { PathSegment } from './uses.ts';

interface OpenBlock {
  readonly name: string;
  readonly tag: Tag;
  readonly statement: Statement;
  body: Statement[];
  inElse: boolean;
}

const BLOCK_NAMES = ['if', 'for', 'set', 'with', 'macro', 'call', 'block', 'filter', 'autoescape', 'trans', 'raw'];
const NAMES_GIVEN_ON_DEMAND = new Set(['loop', 'caller', 'varargs', 'kwargs']);
const END_TAGS = new Set(BLOCK_NAMES.map((name) => `end${name}`));
const TAG_NAMES = [...TAG_PARSERS.keys(), ...END_TAGS, 'elif', 'else', 'raw'];

/** Builds the tree tag by tag. A tag that throws a Fault leaves the tree fit to take the next one. */
export class TemplateParser {
  readonly statements: Statement[] = [];
  /** The names of the tags that need an extension. */
  readonly extensions: PathSegment[] = [];
  readonly #open: OpenBlock[] = [];
  readonly #text: string;
  #textStart = 0;

  constructor(text: string) {
    this.#text = text;
  }

  /** Where the next statement goes. */
  get body(): Statement[] {
    return this.#open.at(-1)?.body ?? this.statements;
  }

  add(tag: Tag): void {
    const stream = new TokenStream(this.#text, tag);
    this.#addTextUpTo(tag.start);
    this.#textStart = tag.end;
    if (this.#open.length > 0) this.#noteMentions(tag);
    if (tag.kind === 'output') {
      const value = parseTuple(stream);
      stream.expectClose();
      this.body.push({ kind: 'print', values: [value], start: tag.start, end: tag.end });
      return;
    }
    if (stream.current.type !== 'name') throw stream.unexpected(() => t('a tag name', '标签名'));
    const name = stream.next();
    if (name.text === 'elif' || name.text === 'else') this.#addBranch(stream, name, tag);
    else if (END_TAGS.has(name.text)) this.#close(stream, name);
    else this.#addStatement(stream, name, tag);
  }

  finish(): void {
    const block = this.#open.at(-1);
    if (block) throw unclosedBlock(block.tag, block.name);
    this.#addTextUpTo(this.#text.length);
  }

  #addTextUpTo(end: number): void {
    if (end > this.#textStart) this.body.push({ kind: 'text', start: this.#textStart, end });
  }

  #noteMentions({ tokens }: Tag): void {
    for (const [at, { text }] of tokens.entries()) {
      const isScoped = text === 'scoped' && tokens[0]?.text === 'block';
      const isRead = NAMES_GIVEN_ON_DEMAND.has(text) && tokens[at - 1]?.text !== '.' && tokens[at + 1]?.text !== '=';
      if (!isScoped && !isRead) continue;
      for (const { statement, inElse } of this.#open)
        if ('mentions' in statement && !inElse) statement.mentions.add(isScoped ? 'loop' : text);
    }
  }

  #addStatement(stream: TokenStream, name: Token, tag: Tag): void {
    const parse = TAG_PARSERS.get(name.text);
    if (!parse) throw name.text === 'raw' ? stream.unexpected(() => '"%}"') : this.#unknownTag(name);
    if (name.text === 'pluralize') this.#innermost(name, 'trans', (block) => block.name === 'trans');
    const statement: Statement = { ...parse(stream), start: tag.start, end: tag.end };
    const body = statement.kind === 'if' ? statement.branches[0]?.body : 'body' in statement && statement.body;
    // Jinja allows Python's colon at the end of a tag that opens a block.
    if (body) stream.take(':');
    stream.expectClose();
    if (body && this.#open.length >= MAX_NESTING) throw tooDeep(tag);
    if (EXTENSION_TAGS.has(name.text)) this.extensions.push({ name: name.text, start: name.start, end: name.end });
    this.body.push(statement);
    if (body) this.#open.push({ name: name.text, tag, statement, body, inElse: false });
  }

  #addBranch(stream: TokenStream, name: Token, { start, end }: Tag): void {
    const isElse = name.text === 'else';
    const accepts = (block: OpenBlock): boolean =>
      !block.inElse && (block.name === 'if' || (isElse && block.name === 'for'));
    const block = this.#open.at(-1);
    if (block?.inElse && (isElse || block.name === 'if') && !this.#open.some(accepts)) {
      throw new Fault(name, () =>
        t(`"${name.text}" cannot follow the "else" of its block.`, `"${name.text}" 不能出现在同一个块的 "else" 之后。`),
      );
    }
    const open = this.#innermost(name, 'if', accepts);
    if (isElse && stream.at('if')) {
      stream.next();
      throw new Fault(stream.spanFrom(name), () =>
        t('Jinja has no "else if". Write "elif".', 'Jinja 没有 "else if"。请写成 "elif"。'),
      );
    }
    const test = isElse ? undefined : parseTuple(stream, parseCondition);
    stream.take(':');
    stream.expectClose();
    open.inElse = isElse;
    open.body = open.statement.kind === 'for' ? open.statement.otherwise : [];
    if (open.statement.kind === 'if') open.statement.branches.push({ test, body: open.body, tag: { start, end } });
  }

  #close(stream: TokenStream, name: Token): void {
    const opener = name.text.slice('end'.length);
    const { statement } = this.#innermost(name, opener, (block) => block.name === opener);
    this.#open.pop();
    if (statement.kind === 'block') stream.take(statement.name);
    stream.expectClose();
  }

  /** If the tag fits a block further out, the fault is that the innermost one was never closed. */
  #innermost(name: Token, opener: string, accepts: (block: OpenBlock) => boolean): OpenBlock {
    const block = this.#open.at(-1);
    if (block && accepts(block)) return block;
    if (block && this.#open.some(accepts)) throw unclosedBlock(block.tag, block.name);
    throw new Fault(name, () => {
      const stray = t(`"${name.text}" has no "${opener}" before it.`, `"${name.text}" 前面没有对应的 "${opener}"。`);
      if (!block) return stray;
      return (
        stray +
        t(
          ` The open "${block.name}" block ends with "end${block.name}".`,
          `当前的 "${block.name}" 块应以 "end${block.name}" 结束。`,
        )
      );
    });
  }

  #unknownTag(token: Token): Fault {
    const open = this.#open.at(-1);
    return new Fault(token, () => {
      const name = shortened(token.text);
      let meant = nearMisses(name, TAG_NAMES);
      if (name === 'elseif') meant = ['elif'];
      if (name === 'end' && open) meant = [`end${open.name}`];
      return t(`Unknown template tag "${name}".`, `未知的模板标签 "${name}"。`) + didYouMean(meant);
    });
  }
}
