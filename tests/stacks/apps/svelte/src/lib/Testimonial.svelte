<script>
  import Person from "./Person.svelte";

  let { quote = "Quote" } = $props();
</script>

<figure>
  <blockquote>“{quote}”</blockquote>
  <Person name="Title" role="Description" />
</figure>

<style>
  figure {
    display: grid;
    gap: 24px;
    margin: 0;
    padding: 24px;
    border-radius: 8px;
    background: #cff7d3;
    box-shadow: inset 0 0 0 1px #d9d9d9;
  }

  blockquote {
    margin: 0;
    color: #1e1e1e;
    font-size: 24px;
    font-weight: 600;
    line-height: 1.2;
    letter-spacing: -0.02em;
  }
</style>
