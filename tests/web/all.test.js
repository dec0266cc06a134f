// Every browser test, in one process so that they share a browser and a server.

import "./page.test.js";
import "./safety.test.js";
import "./answers.test.js";
import "./handling.test.js";
import "./building.test.js";
