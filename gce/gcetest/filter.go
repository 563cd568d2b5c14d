package gcetest

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// filter is a list's filter parameter, compiled.
type filter func(item doc) bool

var (
	wholeRegexpTerm = regexp.MustCompile(`^([\w.-]+)\s+(eq|ne)\s+(.+)$`)
	regexpTerm      = regexp.MustCompile(`^([\w.-]+)\s+(eq|ne)\s+("[^"]*"|'[^']*'|(?:[^()]|\([^()]*\))+)`)
	comparisonTerm  = regexp.MustCompile(`^([\w.-]+)\s*(!=|<=|>=|=|<|>|:)\s*("[^"]*"|'[^']*'|[^\s()]+)`)
)

// filterParser reads both grammars of a filter, which may not be mixed.
type filterParser struct {
	rest                         string
	regexps, comparisons, broken bool
}

func parseFilter(expression string) (filter, bool) {
	p := &filterParser{rest: strings.TrimSpace(expression)}
	if m := wholeRegexpTerm.FindStringSubmatch(p.rest); m != nil {
		f := p.matching(m[1], m[2], m[3])
		return f, !p.broken
	}
	f := p.all()
	return f, !p.broken && p.rest == "" && (!p.regexps || !p.comparisons)
}

func (p *filterParser) skip(token string) bool {
	rest, found := strings.CutPrefix(p.rest, token)
	p.rest = strings.TrimSpace(rest)
	return found
}

// all reads terms joined by AND or by nothing. OR binds more tightly.
func (p *filterParser) all() filter {
	var groups [][]filter
	for p.rest != "" && p.rest[0] != ')' && !p.broken {
		group := []filter{p.term()}
		for p.skip("OR") {
			p.comparisons = true
			group = append(group, p.term())
		}
		groups = append(groups, group)
		p.skip("AND")
	}
	return func(item doc) bool {
		return !slices.ContainsFunc(groups, func(group []filter) bool {
			return !slices.ContainsFunc(group, func(f filter) bool { return f(item) })
		})
	}
}

func (p *filterParser) term() filter {
	if p.skip("(") {
		f := p.all()
		p.broken = !p.skip(")") || p.broken
		return f
	}
	if m := regexpTerm.FindStringSubmatch(p.rest); m != nil {
		p.skip(m[0])
		return p.matching(m[1], m[2], m[3])
	}
	m := comparisonTerm.FindStringSubmatch(p.rest)
	if m == nil {
		p.broken = true
		return nil
	}
	p.skip(m[0])
	p.comparisons = true
	operator, want := m[2], unquote(m[3])
	return anyValue(m[1], operator == "!=", func(got string) bool {
		order := cmp.Compare(got, want)
		a, errA := strconv.ParseFloat(got, 64)
		if b, errB := strconv.ParseFloat(want, 64); errA == nil && errB == nil && strings.ContainsAny(operator, "<>") {
			order = cmp.Compare(a, b)
		}
		return operator == ":" && want == "*" || order == 0 && strings.ContainsAny(operator, "=:") ||
			order < 0 && operator[0] == '<' || order > 0 && operator[0] == '>'
	})
}

func (p *filterParser) matching(path, operator, literal string) filter {
	pattern, err := regexp.Compile("^(?s:" + unquote(literal) + ")$")
	p.regexps, p.broken = true, p.broken || err != nil
	return anyValue(path, operator == "ne", func(got string) bool { return pattern.MatchString(got) })
}

func unquote(literal string) string { return strings.Trim(strings.TrimSpace(literal), `"'`) }

func anyValue(path string, negate bool, test func(string) bool) filter {
	return func(item doc) bool {
		found := false
		visit(item, path, func(holder doc, key string) {
			found = found || test(fmt.Sprint(holder[key])) || slices.ContainsFunc(texts(holder, key), test)
		})
		return found != negate
	}
}

// fieldMask is the fields parameter as a tree. An empty mask keeps everything.
type fieldMask map[string]fieldMask

var fieldToken = regexp.MustCompile(`[(),/]|[^(),/\s]+`)

func (c *call) parseFields() fieldMask {
	root := fieldMask{}
	open, at := []fieldMask{root}, root
	for _, token := range fieldToken.FindAllString(c.query.Get("fields"), -1) {
		switch {
		case token == "/":
		case token == "(":
			open = append(open, at)
		case token == ",":
			at = open[len(open)-1]
		case token == ")" && len(open) > 1:
			open = open[:len(open)-1]
		case token == ")":
			c.fail(badRequest("invalid", "Invalid field selection %s", c.query.Get("fields")))
			return nil
		default:
			if at[token] == nil {
				at[token] = fieldMask{}
			}
			at = at[token]
		}
	}
	if len(open) > 1 {
		c.fail(badRequest("invalid", "Invalid field selection %s", c.query.Get("fields")))
	}
	return root
}

func (m fieldMask) trim(d doc) {
	if len(m) == 0 {
		return
	}
	for key := range d {
		inner, kept := m[key]
		if !kept {
			inner, kept = m["*"]
		}
		if !kept {
			delete(d, key)
		}
		for _, element := range append(children(d, key), child(d, key)) {
			inner.trim(element)
		}
	}
}
