import "./ui/fonts.css";
import "./ui/theme.css";
import "./ui/base.css";

import { mount } from "svelte";

import App from "./App.svelte";
import { connect } from "./shell/connection.svelte";

connect();
mount(App, { target: document.body });
