"""The flattened trie and the one matcher."""
