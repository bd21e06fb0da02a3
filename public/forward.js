// Takes a visitor from a ticker's preview page, which is for chat apps, to the ticker, with what the link suggests.
"use strict";

location.replace(document.links[0].href + location.search);
