import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import spawn from 'cross-spawn';
import { t } from '../../../base/language.ts';
import { findProgram } from '../../python/find-program.ts';
import type { Conversation } from '../session.ts';
import type { Environment } from '../../user-folders.ts';
import type { Callback } from './callback.ts';

const SHOW_LINK_AFTER_MS = 3000;

/** Gets the person to the login page, and takes a pasted redirect, until `done` says that the wait is over. */
export async function guideToLogin(
  page: string,
  callback: Callback,
  { env, host }: Conversation,
  done: AbortSignal,
): Promise<void> {
  if (await openBrowser(page, env)) await sleep(SHOW_LINK_AFTER_MS, undefined, { signal: done });
  if (done.aborted) return;
  host.showLink?.(page);
  let question = t(
    'If the browser is on another machine, paste the address that it ends on',
    '如果浏览器在另一台机器上，请粘贴它最终跳转到的地址',
  );
  while (!done.aborted) {
    const pasted = await host.askLine?.(question, done);
    if (pasted === undefined || callback.accept(pasted)) return;
    question = t(
      `That is not the answer to this login. Paste the address that starts with ${callback.url}`,
      `这不是本次登录的应答。请粘贴以 ${callback.url} 开头的地址`,
    );
  }
}

/** False when there is no browser that the user would see. */
async function openBrowser(page: string, env: Environment): Promise<boolean> {
  try {
    if (env.BROWSER) {
      const browser = spawn(findProgram(env.BROWSER), [page], { stdio: 'ignore', detached: true, windowsHide: true });
      await once(browser, 'spawn');
      browser.on('error', () => undefined).unref();
      return true;
    }
    const hasDesktop = process.platform !== 'linux' || env.DISPLAY || env.WAYLAND_DISPLAY || env.WSL_DISTRO_NAME;
    if (!hasDesktop || env.SSH_CONNECTION || env.SSH_TTY) return false;
    const { default: open } = await import('open');
    const opener = await open(page);
    opener.on('error', () => undefined);
    return opener.pid !== undefined;
  } catch {
    return false;
  }
}
