package dev.nodgate.cli.commands;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(name = "completion", description = "Print completions for bash and zsh. Use: source <(nodgate completion)")
public final class Completion extends AutoComplete.GenerateCompletion {}
