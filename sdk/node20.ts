/** What the service uses of the language and of zlib, and Node 20 lacks. Only the `ebb/local` bundle takes this in. */
import "core-js/stable/iterator/index.js";
import "core-js/stable/map/group-by.js";
