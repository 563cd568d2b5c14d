package reconcile

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/trueup/trueup/internal/printable"
)

// secrets are the texts to keep out of errors, where a device may echo them.
type secrets func() []string

// Shorter texts would match by chance and garble the message.
const (
	shortestSecret     = 4
	shortestSecretLine = 16
)

func (w *wishes) secrets() secrets {
	return sync.OnceValue(func() (texts []string) {
		for _, want := range w.all {
			walk(want.kind.fields, reflect.ValueOf(want.object), func(f *field, v reflect.Value) bool {
				switch {
				case !f.Secret, len(f.children) > 0:
				case f.shape == scalarShape:
					texts = appendSpellings(texts, v)
				default:
					for _, element := range v.Seq2() {
						texts = appendSpellings(texts, element)
					}
				}
				return true
			})
		}
		slices.SortFunc(texts, func(a, b string) int { return len(b) - len(a) })
		return texts
	})
}

func appendSpellings(texts []string, v reflect.Value) []string {
	secret := scalarText(v)
	if deref(v).IsZero() || len(secret) < shortestSecret {
		return texts
	}
	quoted := strconv.Quote(secret)
	texts = append(texts, secret, printable.Text(secret), quoted[1:len(quoted)-1])
	for line := range strings.Lines(secret) {
		if line = strings.TrimSpace(line); len(line) >= shortestSecretLine {
			texts = append(texts, line)
		}
	}
	return texts
}

func (s secrets) redact(err error) error {
	if err == nil {
		return nil
	}
	text := err.Error()
	for _, secret := range s() {
		text = strings.ReplaceAll(text, secret, secretText)
	}
	if text == err.Error() {
		return err
	}
	return redactedError{text, err}
}

type redactedError struct {
	text string
	err  error
}

func (e redactedError) Error() string { return e.text }
func (e redactedError) Unwrap() error { return e.err }
