package bigip

import (
	"regexp"
	"slices"
	"strings"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

// Rule is an iRule. The pools, SNAT pools, data groups, iFiles and iRules that its text
// names literally are created before it and kept while it needs them.
type Rule struct {
	_ [0]func()

	Name      string `json:"name,omitempty" trueup:"key"`
	Partition string `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath   string `json:"subPath,omitempty" trueup:"key"`

	// APIAnonymous is the Tcl text. Line endings and outer white space make no difference.
	APIAnonymous string `json:"apiAnonymous,omitempty" f5:"verbatim" default:""`
	// IgnoreVerification skips the check of the rule's signature.
	IgnoreVerification *bool    `json:"ignoreVerification,omitempty" f5:"true" default:"false"`
	Metadata           Metadata `json:"metadata,omitempty" trueup:"merged" default:""`
}

// ObjectID gives the kind and the full path.
func (r Rule) ObjectID() reconcile.ID {
	return ObjectID(kindRule, r.Partition, r.SubPath, r.Name)
}

const (
	kindExternalDataGroup = "data-group-external"
	kindIFile             = "ifile"
)

func ruleResource() *resource.Resource {
	return &resource.Resource{Object: Rule{}, Collection: "ltm/rule", Spec: resource.Spec{
		Canonical: resource.Edit(func(r Rule) Rule {
			r.APIAnonymous = resource.CleanScript(r.APIAnonymous)
			return r
		}),
		Uses: resource.Ask(Rule.uses), Serving: resource.Ask(Rule.serving),
		MayUse: []string{kindPool, kindSNATPool, kindDataGroup, kindExternalDataGroup, kindIFile, kindRule},
	}}
}

var (
	ifileCommand = regexp.MustCompile(`\bifile[ \t]+\w+[ \t]+["{]?([\w./:%-]+)`)
	tclComment   = regexp.MustCompile(`(?m)(^|;)[ \t]*#.*$`)
	poolCommand  = regexp.MustCompile(`\b(pool|snatpool|active_members|active_nodes|members)[ \t]+(?:-list\s+)?["{]?([\w./:%-]+)`)
	pathLiteral  = regexp.MustCompile(`[\s"{](/[\w.-]+(?:/[\w.:%-]+)+)`)
	callCommand  = regexp.MustCompile(`(?m)(?:^|[\[{;])\s*call\s+"?([\w./-]+)::`)
	classCommand = regexp.MustCompile(`(?m)(?:^|[\[{;])\s*(?:class\s+\w+|matchclass|findclass)\s`)
	tclLiteral   = regexp.MustCompile(`^["{]?(?:\$?::)?([\w./][\w./:%-]*)["}]?$`)
)

// code is the text without comments, and with continued lines joined.
func (r Rule) code() string {
	return tclComment.ReplaceAllString(strings.ReplaceAll(r.APIAnonymous, "\\\n", " "), "$1")
}

// uses errs towards too many, since a name that matches no object does no harm.
func (r Rule) uses() (ids []reconcile.ID) {
	code, home := r.code(), api.FolderOf(r.ObjectID().Key)
	add := func(kind, name string) { ids = append(ids, candidates(kind, name, home)...) }
	for _, match := range poolCommand.FindAllStringSubmatch(code, -1) {
		if match[1] == "snatpool" {
			add(kindSNATPool, match[2])
		} else {
			add(kindPool, match[2])
		}
	}
	// A full path may reach its command through a variable.
	for _, match := range pathLiteral.FindAllStringSubmatch(code, -1) {
		for _, kind := range []string{kindPool, kindSNATPool, kindDataGroup, kindExternalDataGroup} {
			ids = append(ids, reconcile.ID{Kind: kind, Key: match[1]})
		}
	}
	for _, match := range ifileCommand.FindAllStringSubmatch(code, -1) {
		add(kindIFile, match[1])
	}
	for _, match := range callCommand.FindAllStringSubmatch(code, -1) {
		add(kindRule, match[1])
	}
	for _, at := range classCommand.FindAllStringIndex(code, -1) {
		for _, argument := range tclArguments(code[at[1]:]) {
			if match := tclLiteral.FindStringSubmatch(argument); match != nil {
				add(kindDataGroup, match[1])
				add(kindExternalDataGroup, match[1])
			}
		}
	}
	return ids
}

// candidates lists what a name can mean to a script. The device looks in the folder
// home, then upwards, then in Common.
func candidates(kind, name, home string) (ids []reconcile.ID) {
	for folder := home; folder != ""; folder = api.FolderOf(folder) {
		ids = append(ids, reconcile.ID{Kind: kind, Key: api.Qualify(name, folder)})
	}
	return slices.Compact(append(ids, reconcile.ID{Kind: kind, Key: api.Qualify(name, api.CommonFolder)}))
}

// tclArguments splits the command that code starts in, up to its end.
func tclArguments(code string) (arguments []string) {
	depth, start, quoted := 0, 0, false
	for i := 0; i < len(code); i++ {
		switch c := code[i]; {
		case c == '\\':
			i++
		case c == '"' && depth == 0:
			quoted = !quoted
		case c == '[', c == '{' && !quoted:
			depth++
		case depth > 0 && (c == ']' || c == '}' && !quoted):
			depth--
		case depth > 0, quoted:
		case c == ' ', c == '\t':
			arguments, start = append(arguments, code[start:i]), i+1
		case c == ']', c == '}', c == ';', c == '\n':
			return append(arguments, code[start:i])
		}
	}
	return append(arguments, code[start:])
}
