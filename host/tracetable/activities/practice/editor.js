// Practice has only the words that every lesson has.

import { EDITORS } from "/static/maker/editors.js";

EDITORS.set("practice", () => ({}));
