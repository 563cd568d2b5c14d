package reconcile

import (
	"encoding/json"

	"github.com/trueup/trueup/reconcile/internal/lists"
)

// reportVersion changes only if a key loses or alters its meaning.
const reportVersion = 1

type planReport struct {
	Version  int             `json:"version"`
	Vendor   string          `json:"vendor"`
	Device   Device          `json:"device,omitzero"`
	Owner    string          `json:"owner"`
	Changes  []changeReport  `json:"changes"`
	Steps    []stepReport    `json:"steps"`
	Blockers []blockerReport `json:"blockers"`
	Notes    []noteReport    `json:"notes"`
	Warnings []noteReport    `json:"warnings,omitempty"`
}

type idReport struct {
	Kind string `json:"kind,omitempty"`
	Key  string `json:"key,omitempty"`
}

type changeReport struct {
	Action Action `json:"action"`
	idReport
	Fields          []fieldReport `json:"fields"`
	Reason          string        `json:"reason,omitempty"`
	Risk            []string      `json:"risk,omitempty"`
	Resets          []string      `json:"resets,omitempty"`
	OldCertificates []Certificate `json:"oldCertificates,omitempty"`
	NewCertificates []Certificate `json:"newCertificates,omitempty"`
	Stages          []string      `json:"stages,omitempty"`
}

type fieldReport struct {
	Field      string   `json:"field"`
	Path       string   `json:"path"`
	Edit       Edit     `json:"edit"`
	Old        string   `json:"old,omitempty"`
	New        string   `json:"new,omitempty"`
	Replace    bool     `json:"replace,omitempty"`
	Impossible bool     `json:"impossible,omitempty"`
	Risk       []string `json:"risk,omitempty"`
	Reason     string   `json:"reason,omitempty"`
	Reset      bool     `json:"reset,omitempty"`
}

type stepReport struct {
	Action Action `json:"action"`
	idReport
	After []int  `json:"after,omitempty"`
	Stage string `json:"stage,omitempty"`
}

type blockerReport struct {
	idReport
	Reason     string        `json:"reason"`
	Permission Permission    `json:"permission,omitempty"`
	Fields     []fieldReport `json:"fields,omitempty"`
}

type noteReport struct {
	idReport
	Text string `json:"text"`
}

// MarshalJSON gives a versioned report of the plan, for review. It cannot be
// applied. Later releases may add keys.
func (p *Plan) MarshalJSON() ([]byte, error) {
	vendor := ""
	if p = p.orEmpty(); p.driver != nil {
		vendor = p.driver.spec.Name
	}
	return json.Marshal(planReport{
		Version: reportVersion, Vendor: vendor, Device: p.device, Owner: p.plan.Owner,
		Changes: lists.Map(p.Changes(), reportChange),
		Steps:   lists.Map(p.Steps(), func(s Step) stepReport { return stepReport{s.Action, idReport(s.ID), s.After, s.Stage} }),
		Blockers: lists.Map(p.Blockers(), func(b Blocker) blockerReport {
			return blockerReport{idReport(b.ID), b.Reason, b.Permission, lists.Map(b.Differences, reportField)}
		}),
		Notes: lists.Map(p.Notes(), reportNote), Warnings: lists.Map(p.Warnings(), reportNote),
	})
}

func reportNote(n Note) noteReport { return noteReport{idReport(n.ID), n.Text} }

func reportChange(c Change) changeReport {
	return changeReport{c.Action, idReport(c.ID), lists.Map(c.Differences, reportField), c.Reason, c.Risk.names(), c.Resets, c.OldCertificates, c.NewCertificates, c.Stages}
}

func reportField(d Difference) fieldReport {
	return fieldReport{d.Field, d.Path, d.Edit, d.Old, d.New, d.Effect.Replace, d.Effect.Impossible, d.Effect.Risk.names(), d.Effect.Reason, d.Reset}
}

type resultReport struct {
	Version    int             `json:"version"`
	Done       []changeReport  `json:"done"`
	Failed     []failureReport `json:"failed"`
	NotStarted []changeReport  `json:"notStarted"`
	Warnings   []string        `json:"applyWarnings,omitempty"`
}

type failureReport struct {
	changeReport
	Error string `json:"error"`
}

// MarshalJSON gives a versioned report of what was done, what failed and what
// was not started, with changes as in a plan's.
func (r *Result) MarshalJSON() ([]byte, error) {
	return json.Marshal(resultReport{
		Version: reportVersion, Warnings: r.warnings, Done: lists.Map(r.Done(), reportChange), NotStarted: lists.Map(r.NotStarted(), reportChange),
		Failed: lists.Map(r.Failed(), func(f Failure) failureReport { return failureReport{reportChange(f.Change), f.Err.Error()} }),
	})
}
