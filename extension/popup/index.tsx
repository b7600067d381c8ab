import "../../renderer/design/base.css";
import "./popup.css";
import { createRoot } from "react-dom/client";
import { Popup } from "./popup";
import { followWorker } from "./worker";

followWorker();
createRoot(document.getElementById("root") as HTMLElement).render(<Popup />);
