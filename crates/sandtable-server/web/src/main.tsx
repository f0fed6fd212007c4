import "./kit/index.css";
import { render } from "preact";
import { App } from "./App";
import { watchPresses } from "./kit/slips";

watchPresses();
const root = document.getElementById("app");
if (root) render(<App />, root);
