// Runs compile.py in Pyodide, since only the Python that will read bytecode can write it.

// @ts-expect-error: it lies beside this file only during a build
import { loadPyodide } from "./pyodide.mjs";

const pyodide = await loadPyodide({ indexURL: "./" });
pyodide.mountNodeFS("/build", ".");
pyodide.runPython("import runpy; runpy.run_path('/build/compile.py', run_name='__main__')");
