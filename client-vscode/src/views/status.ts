import { Disposable, StatusBarAlignment, ThemeColor, window } from 'vscode';
import { t } from '../../../server/engine/api/base.ts';
import { describeTally, sumOf } from '../faults.ts';
import type { Projects } from '../projects.ts';
import type { Server } from '../server.ts';

interface Look {
  readonly text: string;
  readonly tooltip: string;
  readonly command?: string;
}

export function createStatusItem(server: Server, projects: Projects): Disposable {
  const item = window.createStatusBarItem('status', StatusBarAlignment.Left);
  item.name = 'TrisMind';
  const draw = (): void => {
    const { text, tooltip, command } = lookOf(server, projects);
    Object.assign(item, { text, tooltip, command });
    item.backgroundColor = server.state === 'stopped' ? new ThemeColor('statusBarItem.errorBackground') : undefined;
    if (server.state === 'running' && projects.all.length === 0) item.hide();
    else item.show();
  };
  draw();
  return Disposable.from(item, projects.onDidChange(draw));
}

function lookOf({ state }: Server, { all }: Projects): Look {
  if (state === 'starting') return { text: '$(loading~spin) TrisMind', tooltip: t('Starting…', '正在启动…') };
  if (state === 'stopped') {
    return {
      text: '$(debug-disconnect) TrisMind',
      tooltip: t('The server has stopped. Click to restart it.', '服务器已停止。点击可重启。'),
      command: 'trismind.restartServer',
    };
  }
  const { errors, warnings } = sumOf(all.map(({ faults }) => faults.tally()));
  const tooltip = all
    .map(({ name, faults }) => `${name}${t(': ', '：')}${describeTally(faults.tally()) || t('no faults', '没有问题')}`)
    .join('\n');
  return errors + warnings === 0
    ? { text: 'TrisMind $(check)', tooltip, command: 'trismind.resources.focus' }
    : {
        text: `TrisMind $(error) ${errors} $(warning) ${warnings}`,
        tooltip,
        command: 'workbench.actions.view.problems',
      };
}
