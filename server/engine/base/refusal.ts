import { t } from './language.ts';

/**
 * An operation that will not or cannot be done, for a reason that the user can act on.
 * Fronts print the message without a stack. The code is public, in kebab case, and never translated.
 */
export class Refusal extends Error {
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** The request itself is malformed, or there is no project: exit 2 on the command line. */
export class UsageError extends Refusal {}

/** The `ENOENT`-style code of a system error. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What a user is told of an error. Undefined for a fault of ours. */
export function refusalOf(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (error instanceof Error && error.name === 'AbortError')
    return new Refusal('cancelled', t('Cancelled.', '已取消。'));
  if (error instanceof Error && 'syscall' in error && errorCode(error)) {
    return new Refusal('system-error', t(`The system refused: ${error.message}`, `系统拒绝了操作：${error.message}`), {
      cause: error,
    });
  }
  return undefined;
}
