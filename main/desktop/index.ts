import { app } from "electron";
import { showStartFailure } from "./start-failure";
import { startWithoutGtkGl } from "./without-gtk-gl";

startWithoutGtkGl();

// The app loads only now, so that a library of its that cannot be loaded is reported like any other failure.
import("./run-app")
  .then(({ runApp }) => runApp())
  .catch(async (error: unknown) => {
    await showStartFailure(error, ["Quit"]);
    app.exit(1);
  });
