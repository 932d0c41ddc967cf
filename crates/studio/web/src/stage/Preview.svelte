<!-- The running scene, beside the editor. -->
