// Bundled by run.ts, and run by Windows' Node in the folder where the tarball is installed.
import "./command";
import "./store";
import "./connectors";
import "./browser";
