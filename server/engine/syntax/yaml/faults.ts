import { t } from '../../base/language.ts';
import { MAX_ALIAS_EXPANSION, MAX_NESTING } from '../../base/limits.ts';
import type { Span } from '../../base/text.ts';
import type { SyntaxProblem } from '../problem.ts';

// No message quotes the file: what looks like an alias or a key may be a password that lacks its quotes.
const SYNTAX = {
  colonInValue: () =>
    t(
      'A value that holds ": " or ends in ":" must be in quotes. If a nested key was meant, start it on a new line.',
      '含有 ": " 或以 ":" 结尾的值必须加引号。如果这是嵌套的键，请另起一行。',
    ),
  template: () =>
    t(
      'YAML reads a value that starts with "{" as a map. Put the whole value in quotes.',
      'YAML 会把以 "{" 开头的值当作映射。请给整个值加上引号。',
    ),
  variableInFlow: () =>
    t('Inside brackets, a value that holds "{" must be in quotes.', '在方括号或花括号内，含有 "{" 的值必须加引号。'),
  tab: () => t('YAML cannot be indented with tabs. Use spaces.', 'YAML 不能用制表符缩进，请改用空格。'),
  wideSpace: () =>
    t(
      'This line is indented with a full-width, no-break or invisible space, which YAML reads as a letter. Use ordinary spaces.',
      '这一行用了全角空格、不换行空格或不可见字符缩进，YAML 会把它们当作文字。请改用半角空格。',
    ),
  unindented: () =>
    t(
      'This value goes on in lines that are not indented. Indent them further than its key: PyYAML lets this pass, but other YAML readers do not.',
      '这个值的后续行没有缩进。请让它们比所属的键缩进得更深：PyYAML 能接受这种写法，其他 YAML 解析器则不能。',
    ),
  unclosedQuote: () => t('This quote is never closed. Add the closing quote.', '这个引号没有闭合，请补上结尾的引号。'),
  unclosedList: () =>
    t(
      'This "[" is never closed. Add "]", and indent any further lines of the list.',
      '这个 "[" 没有闭合。请补上 "]"；如果列表有多行，后续行需要缩进。',
    ),
  unclosedMap: () =>
    t(
      'This "{" is never closed. Add "}", and indent any further lines of the map.',
      '这个 "{" 没有闭合。请补上 "}"；如果映射有多行，后续行需要缩进。',
    ),
  indentation: () =>
    t(
      'This line is not indented like its neighbours. Keys or items of one level must start in the same column.',
      '这一行的缩进与相邻行不一致。同一层级的键或列表项必须从同一列开始。',
    ),
  keyUnderValue: () =>
    t(
      'This key is indented under a key that already has a value. Align it with its neighbours, or put the value in quotes if it goes on here.',
      '这个键缩进在一个已有值的键之下。请与相邻的键对齐；如果它是上一行值的延续，请给整个值加引号。',
    ),
  missingColon: () =>
    t(
      'Expected "key: value" here. Add the colon, or indent the line if it goes on from the one above.',
      '这里应为 "键: 值"。请补上冒号；如果它是上一行的延续，请增加缩进。',
    ),
  spaceAfterColon: () => t('The ":" after a key needs a space after it.', '键后面的 ":" 之后需要一个空格。'),
  wideColon: () =>
    t(
      'This is a full-width colon. After a key, write ":" and a space.',
      '这是全角冒号。键后面请使用半角 ":" 并加一个空格。',
    ),
  wideSpaceAfterColon: () =>
    t(
      'A full-width or no-break space follows this ":". Use an ordinary space.',
      '这个 ":" 后面是全角空格或不换行空格，请改用半角空格。',
    ),
  codeFence: () =>
    t(
      'This is a Markdown code fence, which is not YAML. Remove it.',
      '这是 Markdown 的代码围栏，不属于 YAML，请删除它。',
    ),
  missingDash: () =>
    t(
      'Each item of a list starts with "-" and a space. Add them, or correct the indentation.',
      '列表的每一项都以 "-" 加空格开头。请补上，或修正缩进。',
    ),
  itemAmongKeys: () =>
    t(
      'A list item cannot stand here. Put it on its own line under a key that has no other value, or put the text in quotes.',
      '这里不能出现列表项。请把它单独成行，放在没有其他值的键之下；如果是普通文本，请加引号。',
    ),
  missingComma: () =>
    t(
      'Items in brackets are separated by one ",". Correct the commas, or put the value in quotes.',
      '括号内的各项之间用一个 "," 分隔。请修正逗号，或给值加上引号。',
    ),
  spaceBeforeComment: () => t('A comment needs a space before its "#".', '注释的 "#" 前面需要一个空格。'),
  escape: () =>
    t(
      'In double quotes a backslash starts an escape, and this one is not valid. Write "\\\\", or use single quotes.',
      '双引号内的反斜杠表示转义，而这个转义无效。请写成 "\\\\"，或改用单引号。',
    ),
  reservedStart: () =>
    t(
      'A value cannot start with this character. Put the whole value in quotes.',
      '值不能以这个字符开头。请给整个值加上引号。',
    ),
  textAfterValue: () =>
    t(
      'Nothing but a comment may follow a closing quote or bracket. Put the whole value in quotes.',
      '结尾的引号或括号之后只能跟注释。请给整个值加上引号。',
    ),
  blockHeader: () =>
    t(
      'After "|" or ">" the text starts on the next line, indented. If the sign is part of the value, put the value in quotes.',
      '"|" 或 ">" 之后的文本应另起一行并缩进。如果该符号是值的一部分，请给值加上引号。',
    ),
  anchorOrTag: () =>
    t(
      'This anchor, alias or tag is not valid here. Text that starts with "&", "*" or "!" must be in quotes.',
      '这里的锚点、别名或标签无效。以 "&"、"*" 或 "!" 开头的文本必须加引号。',
    ),
  undefinedAlias: () =>
    t(
      'This alias names no anchor above it. Define the anchor with "&" first, or put the value in quotes if it is text.',
      '这个别名在上文中没有对应的锚点。请先用 "&" 定义锚点；如果是普通文本，请加引号。',
    ),
  directive: () =>
    t(
      'A line that starts with "%" is a YAML directive, and must be valid and followed by "---". Put text in quotes.',
      '以 "%" 开头的行是 YAML 指令，必须有效且后跟 "---"。如果是普通文本，请加引号。',
    ),
  missingKey: () =>
    t(
      'A key is missing here. Add it, or put the whole value in quotes if this is text.',
      '这里缺少键名。请补上；如果这是普通文本，请给整个值加上引号。',
    ),
  longKey: () => t('A key may be at most 1024 characters long.', '键的长度不能超过 1024 个字符。'),
  collectionKey: () =>
    t(
      'A key cannot be a list or a map. Put it in quotes if it is text.',
      '键不能是列表或映射。如果是普通文本，请加引号。',
    ),
  duplicateKey: () =>
    t(
      'Duplicate key: this map already has a key of this name. Remove or rename one of them.',
      '键重复：这个映射中已有同名的键。请删除或重命名其中一个。',
    ),
  mergeValue: () =>
    t(
      'The merge key "<<" takes a map, an alias of a map, or a list of those.',
      '合并键 "<<" 的值必须是映射、映射的别名，或由它们组成的列表。',
    ),
  manyDocuments: () =>
    t(
      'A second YAML document starts here, and this file may hold only one. Remove the separator.',
      '这里开始了第二个 YAML 文档，但该文件只能包含一个。请删除分隔符。',
    ),
  unexpected: () =>
    t(
      'This is not valid YAML here. Check the indentation, and put values that hold special characters in quotes.',
      '这里不是有效的 YAML。请检查缩进，并给含有特殊字符的值加上引号。',
    ),
};

const LIMITS = {
  nesting: () =>
    t(
      `The YAML is nested more than ${MAX_NESTING} levels deep. Flatten it.`,
      `YAML 的嵌套超过 ${MAX_NESTING} 层。请减少层级。`,
    ),
  expansion: () =>
    t(
      `The aliases in this file expand to more than ${MAX_ALIAS_EXPANSION} nodes. Use fewer aliases inside anchored values.`,
      `该文件的别名展开后超过 ${MAX_ALIAS_EXPANSION} 个节点。请减少锚点值内的别名。`,
    ),
  cycle: () =>
    t(
      'This alias stands inside the value that it names, so it would expand without end. Remove it.',
      '这个别名位于它所指向的值内部，会无限展开。请删除它。',
    ),
};

export type FaultKind = keyof typeof SYNTAX | keyof typeof LIMITS;

export interface Fault extends Span {
  readonly kind: FaultKind;
}

export function fault(kind: FaultKind, { start, end }: Span): Fault {
  return { kind, start, end };
}

const MESSAGES = { ...SYNTAX, ...LIMITS };

export function problemOf({ kind, start, end }: Fault): SyntaxProblem {
  return { code: kind in LIMITS ? 'limit-exceeded' : 'yaml-syntax', message: MESSAGES[kind](), start, end };
}

/** Only a key that looks like a word is named: other text from a broken file may be a secret. */
export function describeDuplicate(key: string): string {
  if (!/^[\p{L}_-]{1,32}\d?$/u.test(key)) return problemOf(fault('duplicateKey', { start: 0, end: 0 })).message;
  return t(`Duplicate key "${key}". Remove or rename one of the two.`, `键 "${key}" 重复，请删除或重命名其中一个。`);
}
