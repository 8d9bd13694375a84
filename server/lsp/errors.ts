import { type CancellationToken, ErrorCodes, LSPErrorCodes, ResponseError } from 'vscode-languageserver';
import { errorMessage, Refusal, t, UsageError } from '../engine/api/base.ts';

export function cancellation(): ResponseError<{ code: string }> {
  const message = t('The request was cancelled.', '请求已取消。');
  return new ResponseError(LSPErrorCodes.RequestCancelled, message, { code: 'cancelled' });
}

export function throwIfCancelled(token: CancellationToken | undefined): void {
  if (token?.isCancellationRequested) throw cancellation();
}

/** What the client gets for a failed request. `onBug` hears of whatever is not the user's to mend. */
export function responseErrorOf(error: unknown, onBug: (error: unknown) => void): ResponseError<unknown> {
  if (error instanceof ResponseError) return error;
  if (error instanceof Error && error.name === 'AbortError') return cancellation();
  if (error instanceof Refusal) return new ResponseError(numberOf(error), error.message, { code: error.code });
  onBug(error);
  const reason = errorMessage(error);
  const message = t(`trismind-lsp failed on this request: ${reason}`, `trismind-lsp 处理此请求时出错：${reason}`);
  return new ResponseError(ErrorCodes.InternalError, message, { code: 'internal-error' });
}

function numberOf(refusal: Refusal): number {
  return refusal instanceof UsageError ? ErrorCodes.InvalidParams : LSPErrorCodes.RequestFailed;
}
