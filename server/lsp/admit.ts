import { ErrorCodes, type RequestMessage, ResponseError } from 'vscode-languageserver';
import { isRecord, t, valueAt } from '../engine/api/base.ts';

/** The path to the first part of a value that has the wrong shape. */
type Shape = (value: unknown) => string[] | undefined;

const is =
  (test: (value: unknown) => boolean): Shape =>
  (value) =>
    test(value) ? undefined : [];
const optional =
  (shape: Shape): Shape =>
  (value) =>
    value === undefined || value === null ? undefined : shape(value);

function inside(value: unknown, shapes: [string | number, Shape][]): string[] | undefined {
  for (const [key, shape] of shapes) {
    const path = shape(valueAt(value, [key]));
    if (path) return [String(key), ...path];
  }
  return undefined;
}

const record =
  (fields: Record<string, Shape>): Shape =>
  (value) =>
    isRecord(value) ? inside(value, Object.entries(fields)) : [];
const list =
  (item: Shape): Shape =>
  (value) =>
    Array.isArray(value)
      ? inside(
          value,
          value.map((_, index) => [index, item]),
        )
      : [];

const text = is((value) => typeof value === 'string');
const count = is((value) => Number.isInteger(value) && Number(value) >= 0);
const position = record({ line: count, character: count });
const range = record({ start: position, end: position });
const withUri = record({ uri: text });
const inDocument = (fields = {}): Shape => record({ textDocument: withUri, ...fields });
const atPosition = inDocument({ position });

/** What each handler relies on. It is no schema library's, as none is loaded before the first diagnostic. */
const PARAMS = new Map<string, Shape>(
  Object.entries({
    initialize: record({
      capabilities: record({}),
      rootUri: optional(text),
      rootPath: optional(text),
      workspaceFolders: optional(list(withUri)),
    }),
    'textDocument/codeAction': inDocument({ range, context: optional(record({ only: optional(list(text)) })) }),
    'textDocument/codeLens': inDocument(),
    'textDocument/completion': atPosition,
    'textDocument/definition': atPosition,
    'textDocument/diagnostic': inDocument(),
    'textDocument/documentHighlight': atPosition,
    'textDocument/documentLink': inDocument(),
    'textDocument/documentSymbol': inDocument(),
    'textDocument/hover': atPosition,
    'textDocument/implementation': atPosition,
    'textDocument/inlayHint': inDocument({ range }),
    'textDocument/prepareCallHierarchy': atPosition,
    'textDocument/prepareRename': atPosition,
    'textDocument/references': atPosition,
    'textDocument/rename': inDocument({ position, newName: text }),
    'textDocument/typeDefinition': atPosition,
    'callHierarchy/incomingCalls': record({ item: withUri }),
    'callHierarchy/outgoingCalls': record({ item: withUri }),
    'codeLens/resolve': record({ range }),
    'workspace/diagnostic': record({ previousResultIds: optional(list(withUri)) }),
    'workspace/executeCommand': record({ command: text, arguments: optional(is(Array.isArray)) }),
    'workspace/symbol': record({ query: text }),
    'workspace/willDeleteFiles': record({ files: list(withUri) }),
    'workspace/willRenameFiles': record({ files: list(record({ oldUri: text, newUri: text })) }),
  }),
);

/**
 * Makes the check that each request passes before the library sees it. The library answers `shutdown` at any time, and
 * reads the parameters of some requests before our handler does.
 */
export function admission(): (request: RequestMessage) => ResponseError | undefined {
  let isInitialized = false;
  return ({ method, params }) => {
    if (!isInitialized && method !== 'initialize') {
      return new ResponseError(
        ErrorCodes.ServerNotInitialized,
        t('Send "initialize" first.', '请先发送 "initialize"。'),
      );
    }
    if (isInitialized && method === 'initialize') {
      return new ResponseError(ErrorCodes.InvalidRequest, t('The server is already initialized.', '服务器已初始化。'));
    }
    const wrong = PARAMS.get(method)?.(params);
    if (wrong) return invalidParams(method, ['params', ...wrong].join('.'));
    isInitialized = true;
    return undefined;
  };
}

function invalidParams(method: string, place: string): ResponseError {
  return new ResponseError(
    ErrorCodes.InvalidParams,
    t(`In ${method}, "${place}" is missing or has the wrong form.`, `${method} 中的 "${place}" 缺失或格式不对。`),
  );
}
