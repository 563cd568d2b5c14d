// Package nscli reads the command language of a NetScaler, in which ns.conf is
// written. It knows the syntax and the verbs, and nothing of resources.
package nscli

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
)

// MaxLineLength is the most bytes that a line may have.
const MaxLineLength = 64 << 10

// Command is one line. No error quotes it, since any word may be a secret.
type Command struct {
	// Line counts from 1.
	Line int
	// Verb is spelled out, in lower case. It is empty if the line starts with none.
	Verb string
	// Words stand between the verb and the first option.
	Words   []string
	Options []Option
	// Err says why the line cannot be read.
	Err error
}

// Option is a word that starts with a hyphen, and the words up to the next one.
type Option struct {
	// Name is as it was written, without the hyphen.
	Name   string
	Values []string
}

var (
	verbs = strings.Fields(`add apply bind clear create disable enable import link rename rm save set show switch
		unbind unlink unset update`)
	prompt = regexp.MustCompile(`^\s*[\w@.:()\[\]-]*>`)

	errNoCommand = errors.New("it is not a command")
	errTooLong   = fmt.Errorf("the line is longer than %d KiB", MaxLineLength>>10)
)

// Commands gives the commands of a text. It passes over empty lines, comments, and
// the prompts and "Done" of a pasted terminal session.
func Commands(text string) iter.Seq[Command] {
	return func(yield func(Command) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			command, ok := parse(line)
			if command.Line = number; ok && !yield(command) {
				return
			}
		}
	}
}

func parse(line string) (command Command, ok bool) {
	if len(line) > MaxLineLength {
		return Command{Err: errTooLong}, true
	}
	words, err := split(line[len(prompt.FindString(line)):])
	if err == nil && (len(words) == 0 || len(words) == 1 && words[0].text == "Done") {
		return Command{}, false
	}
	if len(words) > 0 && words[0].bare {
		command.Verb = Complete(words[0].text, verbs)
	}
	if command.Verb == "" {
		return Command{Err: errNoCommand}, true
	}
	for _, w := range words[1:] {
		switch last := len(command.Options) - 1; {
		case w.isOption():
			command.Options = append(command.Options, Option{Name: w.text[1:]})
		case last >= 0:
			command.Options[last].Values = append(command.Options[last].Values, w.text)
		default:
			command.Words = append(command.Words, w.text)
		}
	}
	command.Err = err
	return command, true
}

// Complete gives the name that word spells in any letter case, or else the only one
// that it abbreviates, or else "". One letter abbreviates nothing.
func Complete(word string, names []string) string {
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, word) }); i >= 0 {
		return names[i]
	}
	var match string
	for _, name := range names {
		if len(word) < 2 || len(name) < len(word) || !strings.EqualFold(name[:len(word)], word) {
			continue
		}
		if match != "" {
			return ""
		}
		match = name
	}
	return match
}
