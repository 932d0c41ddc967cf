<script lang="ts"></script>

<div></div>
