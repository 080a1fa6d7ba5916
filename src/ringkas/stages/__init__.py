"""One module for each DVC stage: read settings and files, call the library, write outputs."""

from ringkas.common.garbage import collect_garbage_rarely

collect_garbage_rarely()  # here, as it has to come before a stage's imports
