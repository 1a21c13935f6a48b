<script setup>
import { Person } from "@acme/ui";
import avatar from "./avatar.png";
</script>

<template>
  <figure class="card">
    <blockquote>“Quote”</blockquote>
    <Person :avatar="avatar" name="Title" job="Description" />
  </figure>
</template>

<style scoped>
.card {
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
