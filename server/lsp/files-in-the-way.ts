import { LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { FilesInTheWay } from '../engine/api/operations.ts';

/** Puts the files that stand in a write's way into its refusal, so that a client can offer to save just those. */
export function withFileUris(error: unknown, uriOf: (file: string) => string): unknown {
  if (!(error instanceof FilesInTheWay)) return error;
  const data = { code: error.code, files: error.files.map(uriOf) };
  return new ResponseError(LSPErrorCodes.RequestFailed, error.message, data);
}
