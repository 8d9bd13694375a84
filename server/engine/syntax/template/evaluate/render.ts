// Runs a template as Jinja2 does with its default settings.
import { t } from '../../../base/language.ts';
import { MAX_NESTING } from '../../../base/limits.ts';
import { quoted, type Span } from '../../../base/text.ts';
import type { Load, Loop, Macro, NamedBlock, Statement } from '../tree.ts';
import { assign, frameOfCall, LoopState } from './binding.ts';
import { applySteps, evaluate, Frame, NO_ELSE } from './expressions.ts';
import { str } from './printing.ts';
import { blocksIn, type Program } from './program.ts';
import { allowLength, fail, joined, meter, spend, spendOn, tooDeep, unsupported, withMeter } from './stops.ts';
import {
  functionOf,
  Instance,
  isTrue,
  iterate,
  Placeholder,
  sequenceIn,
  Undefined,
  type Value,
  withParameters,
  wrongType,
} from './values.ts';

/** Finds the template that one file names. It throws for one that may not or cannot be read. */
export type Loader = (from: string, name: string) => Program | undefined;

export interface NotedTag {
  readonly file: string;
  readonly line: number;
  readonly tag: string;
}

/** A tag whose outcome rested on a placeholder. */
export interface Assumption extends NotedTag {
  /** Whether the branch was taken, for an `if` or an `elif`. */
  readonly taken?: boolean;
}

export interface Rendering {
  /** In order, each with the template that printed it. */
  readonly pieces: readonly { readonly file: string; readonly text: string }[];
  readonly assumptions: readonly Assumption[];
  /** The tags that printed nothing because a name was undefined. */
  readonly blanks: readonly NotedTag[];
}

class Output {
  readonly pieces: { file: string; text: string }[] = [];
  #length = 0;

  write(file: string, text: string): void {
    allowLength((this.#length += text.length));
    this.pieces.push({ file, text: spendOn(text) });
  }
}

/** A template and those that it extends. They share their blocks and their top-level names. */
interface Family {
  readonly top: Frame;
  /** Each block's definitions, the youngest template's first. */
  readonly blocks: Map<string, { block: NamedBlock; program: Program }[]>;
  /** What an import of it does not get. */
  readonly imported: Set<string>;
  /** Set from an `extends` until the template that has it ends. */
  parent: Program | undefined;
}

interface Place {
  readonly program: Program;
  readonly family: Family;
  readonly frame: Frame;
  readonly output: Output;
  /** Outside macros and blocks, where nothing is printed after `extends`. */
  readonly isTop: boolean;
}

export function renderTemplate(program: Program, names: ReadonlyMap<string, Value>, load: Loader): Rendering {
  const [renderer, output] = [new Renderer(load), new Output()];
  withMeter(() => renderer.runTemplate(program, new Frame(undefined, names), output));
  return {
    pieces: output.pieces,
    assumptions: [...renderer.assumptions.values()],
    blanks: [...renderer.blanks.values()],
  };
}

class Renderer {
  readonly assumptions = new Map<string, Assumption>();
  readonly blanks = new Map<Span, NotedTag>();
  readonly #load: Loader;
  #depth = 0;

  constructor(load: Loader) {
    this.#load = load;
  }

  runTemplate(first: Program, given: Frame | undefined, output: Output): Family {
    const outer = new Frame(given);
    const family: Family = { top: new Frame(outer), blocks: new Map(), imported: new Set(), parent: undefined };
    const run = (program: Program): void => {
      family.parent = undefined;
      const place = { program, family, frame: family.top, output, isTop: true };
      outer.names.set('self', new Instance('template', { member: (name) => this.#blockFunction(name, 0, place) }));
      this.#nested(() => {
        this.#run(program.statements, place);
        if (family.parent) run(family.parent);
      });
    };
    addBlocks(family, first);
    run(first);
    return family;
  }

  #nested(work: () => void): void {
    if (++this.#depth > MAX_NESTING) throw tooDeep();
    work();
    this.#depth--;
  }

  #captured(place: Place, work: (inner: Place) => void): string {
    const output = new Output();
    this.#nested(() => work({ ...place, output, isTop: false }));
    return joined(output.pieces.map(({ text }) => text));
  }

  #run(body: readonly Statement[], place: Place): void {
    for (const statement of body) {
      const before = meter.guesses;
      place.program.at(statement, () => this.#execute(statement, place));
      if (meter.guesses !== before) this.#assume(place, statement);
      meter.guesses = before;
    }
  }

  #assume({ program }: Place, span: Span, taken?: boolean): void {
    this.assumptions.set(`${program.file}:${span.start}:${taken}`, { ...noted(program, span), taken });
  }

  #execute(statement: Statement, place: Place): void {
    spend();
    const { program, family, frame } = place;
    const isSilent = place.isTop && family.parent !== undefined;
    const print = (text: string): void => place.output.write(program.file, text);
    const inner = (): Place => ({ ...place, frame: new Frame(frame) });
    switch (statement.kind) {
      case 'text':
        return isSilent ? undefined : print(program.printedBy(statement));
      case 'print':
        for (const expression of isSilent ? [] : statement.values) {
          const value = evaluate(expression, frame);
          if (value instanceof Undefined && value !== NO_ELSE) this.blanks.set(statement, noted(program, statement));
          print(str(value));
        }
        return;
      case 'set':
        return assign(statement.assignment.target, evaluate(statement.assignment.value, frame), frame);
      case 'capture': {
        const own = inner();
        const value = applySteps(
          this.#captured(own, (captured) => this.#run(statement.body, captured)),
          statement.filters,
          own.frame,
        );
        return statement.target ? assign(statement.target.target, value, frame) : print(isSilent ? '' : str(value));
      }
      case 'if':
        return this.#runIf(statement, place);
      case 'for':
        return this.#runLoop(statement, evaluate(statement.assignment.value, frame), 0, place);
      case 'with': {
        const own = inner();
        for (const { target, value } of statement.assignments) assign(target, evaluate(value, frame), own.frame);
        return this.#run(statement.body, own);
      }
      case 'autoescape':
        if (isTrue(evaluate(statement.value, frame))) unsupported(t('"autoescape true"', '语句 "autoescape true"'));
        return this.#run(statement.body, inner());
      case 'macro':
        frame.names.set(statement.name, this.#macro(statement, place));
        return;
      case 'call': {
        const { call } = statement;
        if (call.kind !== 'chain') return;
        return print(str(applySteps(evaluate(call.base, frame), call.steps, frame, this.#macro(statement, place))));
      }
      case 'block':
        return isSilent
          ? undefined
          : this.#runBlock(statement.name, 0, { ...place, frame: statement.scoped ? frame : family.top });
      case 'load':
        return this.#runLoad(statement, place);
      case 'extension':
      case 'cursor':
    }
  }

  #runIf(statement: Extract<Statement, { kind: 'if' }>, place: Place): void {
    for (const { test, body, tag = statement } of statement.branches) {
      const before = meter.guesses;
      const taken = !test || place.program.at(tag, () => isTrue(evaluate(test, place.frame)));
      if (meter.guesses !== before) this.#assume(place, tag, taken);
      meter.guesses = before;
      if (taken) return this.#run(body, place);
    }
  }

  #runLoop(loop: Loop, items: Value, depth: number, place: Place): void {
    const { assignment, filter, body, otherwise, recursive, mentions } = loop;
    const frameWith = (item: Value): Frame => {
      const frame = new Frame(place.frame);
      assign(assignment.target, item, frame);
      return frame;
    };
    function* kept(): Generator<Value> {
      for (const item of iterate(items)) if (!filter || isTrue(evaluate(filter, frameWith(item)))) yield item;
    }
    if (items instanceof Placeholder) meter.guesses++;
    const state = new LoopState(kept(), depth);
    const again = withParameters('items', (deeper) =>
      deeper instanceof Placeholder
        ? deeper
        : this.#captured(place, (inner) => this.#runLoop(loop, deeper, depth + 1, inner)),
    );
    const loopValue = state.asValue(recursive ? again : undefined);
    let item = state.next();
    if (item === undefined) this.#run(otherwise, { ...place, frame: new Frame(place.frame) });
    for (; item !== undefined; item = state.next()) {
      const frame = frameWith(item);
      if (recursive || mentions.has('loop')) frame.names.set('loop', loopValue);
      this.#run(body, { ...place, frame });
    }
  }

  #macro(macro: Macro, place: Place): Value {
    return new Instance('macro', {
      call: (positional, named) =>
        this.#captured(place, (inner) =>
          this.#run(macro.body, { ...inner, frame: frameOfCall(macro, place.frame, positional, named) }),
        ),
    });
  }

  #runBlock(name: string, generation: number, place: Place): void {
    const definitions = place.family.blocks.get(name) ?? [];
    const definition = definitions[generation];
    if (!definition) return;
    if (definition.block.required && definitions.length === 1)
      fail(t(`The required block "${name}" is not given.`, `缺少必需的块 "${name}"。`));
    const frame = new Frame(place.frame, [
      ['super', this.#blockFunction(name, generation + 1, place) ?? new Undefined('super')],
    ]);
    this.#nested(() =>
      this.#run(definition.block.body, { ...place, program: definition.program, frame, isTop: false }),
    );
  }

  #blockFunction(name: string, generation: number, place: Place): Value | undefined {
    if (!place.family.blocks.get(name)?.[generation]) return undefined;
    return functionOf(() => this.#captured(place, (inner) => this.#runBlock(name, generation, inner)));
  }

  #runLoad(load: Load, { program, family, frame, output }: Place): void {
    const named = evaluate(load.template, frame);
    if (named instanceof Placeholder)
      unsupported(
        t(`a template that is named by ${named.path}, which has no value`, `由没有值的 ${named.path} 指定的模板`),
      );
    const choices = (load.verb === 'include' && sequenceIn(named)?.filter((name) => !(name instanceof Undefined))) || [
      named,
    ];
    const names = choices.map((name) =>
      typeof name === 'string' ? name : wrongType(name, t("a template's name", '模板名')),
    );
    let found: Program | undefined;
    for (const name of names) found ??= this.#load(program.file, name);
    spend(names.length * 10);
    if (!found && load.ignoresMissing) return;
    if (!found)
      fail(t(`There is no template ${names.map(quoted).join(', ')}.`, `没有模板 ${names.map(quoted).join('、')}。`));
    if (load.verb === 'extends') {
      if (family.parent) fail(t('A template can extend only one other.', '一个模板只能继承一个模板。'));
      family.parent = found;
      return addBlocks(family, found);
    }
    const own = load.verb === 'include' ? output : new Output();
    const { top, imported } = this.runTemplate(found, load.withContext ? frame : undefined, own);
    const member = (name: string): Value | undefined =>
      name.startsWith('_') || imported.has(name) ? undefined : top.names.get(name);
    for (const [name, exported] of load.bindings) {
      const value =
        exported === undefined
          ? new Instance('module', { member, body: joined(own.pieces.map(({ text }) => text)) })
          : member(exported.name);
      frame.names.set(name, value === undefined ? new Undefined(name) : value);
      if (frame === family.top) family.imported.add(name);
    }
  }
}

function addBlocks({ blocks }: Family, program: Program): void {
  spend(program.text.length / 256);
  for (const block of blocksIn(program.statements))
    blocks.set(block.name, [...(blocks.get(block.name) ?? []), { block, program }]);
}

function noted(program: Program, span: Span): NotedTag {
  return { file: program.file, line: program.lineOf(span), tag: program.text.slice(span.start, span.end) };
}
