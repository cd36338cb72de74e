"""The functions of `import arena`, which take the commands' options, and classes and arrays too."""
