/** Starts the runner's one line of output. Start-up hooks may have printed before it. */
export const REPORT_MARK = 'trismind-import-report:';

/** The Tool's folder is imported under this name, since its own id could hide an installed package. */
export const PACKAGE_NAME = '_trismind_tool';

/**
 * Run as `python -c RUNNER ROOT FOLDER`. It reports `{}` or `{error, exited, line}`, then stays until its
 * input ends, so that whatever the Tool started can still be found through it.
 */
export const RUNNER = `
import sys
if sys.path and sys.path[0] == '':
    del sys.path[0]
import importlib, importlib.machinery, importlib.util, json, os

def load(root, folder):
    sys.path[:0] = [folder, root]
    init = os.path.join(folder, '__init__.py')
    if os.path.isfile(init):
        spec = importlib.util.spec_from_file_location('${PACKAGE_NAME}', init, submodule_search_locations=[folder])
    else:
        spec = importlib.machinery.ModuleSpec('${PACKAGE_NAME}', None, is_package=True)
        spec.submodule_search_locations = [folder]
    package = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    if os.path.isfile(init):
        spec.loader.exec_module(package)
    importlib.import_module('${PACKAGE_NAME}.tool')

def describe(error, tool):
    line = error.lineno if isinstance(error, SyntaxError) and error.filename == tool else None
    trace = error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == tool:
            line = trace.tb_lineno
        trace = trace.tb_next
    try:
        text = str(error)[:20000]
    except BaseException:
        text = ''
    name = type(error).__name__
    return {'error': name + ': ' + text if text else name, 'exited': isinstance(error, SystemExit), 'line': line}

def main():
    root, folder = sys.argv[1:]
    tool = os.path.join(folder, 'tool.py')
    sys.argv = [tool]
    lifeline, reports, pid = os.dup(0), os.fdopen(os.dup(1), 'wb'), os.getpid()
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    report = {}
    try:
        load(root, folder)
    except BaseException as error:
        report = describe(error, tool)
    if os.getpid() == pid:
        reports.write(('${REPORT_MARK}' + json.dumps(report) + chr(10)).encode())
        reports.flush()
        os.read(lifeline, 1)
    os._exit(0)

main()
`;
