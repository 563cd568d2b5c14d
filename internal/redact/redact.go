// Package redact removes secrets from text. The engine and the HTTP layer both
// use it, so a secret is hidden in the same spellings wherever it is echoed.
package redact

import (
	"cmp"
	"encoding/json"
	"html"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/trueup/trueup/internal/printable"
)

// ShortestPart is the shortest piece of a secret that is hidden on its own.
// Shorter ones are ordinary words as often as not.
const ShortestPart = 12

// privateKey also matches a key whose end is cut off.
var privateKey = regexp.MustCompile(`(?s)-----BEGIN [A-Z0-9 ]*PRIVATE KEY-----.*?(?:-----END [A-Z0-9 ]*PRIVATE KEY-----|\z)`)

// Secrets is a set of texts to hide. The zero value hides only PEM private keys.
type Secrets struct {
	spellings map[string]bool
}

// Add records each secret in the spellings that a URL or an echo may give it.
func (s *Secrets) Add(secrets ...string) {
	if s.spellings == nil {
		s.spellings = map[string]bool{}
	}
	for _, secret := range secrets {
		if secret = strings.TrimSpace(secret); secret == "" {
			continue
		}
		quoted := strconv.Quote(secret)
		encoded, _ := json.Marshal(secret) // a string always encodes
		escaped := strings.ReplaceAll(url.QueryEscape(secret), "+", "%20")
		for _, spelling := range []string{
			secret, printable.Text(secret), quoted[1 : len(quoted)-1], string(encoded[1 : len(encoded)-1]), html.EscapeString(secret),
			escaped, url.QueryEscape(escaped), url.QueryEscape(secret), url.PathEscape(secret),
		} {
			s.spellings[spelling] = true
		}
		for line := range strings.Lines(secret) { // a parser's error quotes one line
			if line = strings.TrimSpace(line); len(line) >= ShortestPart && !strings.HasPrefix(line, "-----") {
				s.spellings[line] = true
			}
		}
	}
}

// AddPrivateKeys records the PEM private keys in text, so that a single line of
// one is hidden too.
func (s *Secrets) AddPrivateKeys(text string) { s.Add(privateKey.FindAllString(text, -1)...) }

// Replacer returns a function that puts mask in place of the secrets added so
// far, and of any PEM private key. It is safe for concurrent use.
func (s *Secrets) Replacer(mask string) func(text string) string {
	// The longest goes first, since one secret may begin with another. The mask
	// stands for itself, so that text can be redacted twice.
	spellings := append(slices.Collect(maps.Keys(s.spellings)), mask)
	slices.SortFunc(spellings, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	pairs := make([]string, 0, 2*len(spellings))
	for _, spelling := range spellings {
		pairs = append(pairs, spelling, mask)
	}
	replacer := strings.NewReplacer(pairs...)
	return func(text string) string { return replacer.Replace(privateKey.ReplaceAllLiteralString(text, mask)) }
}
