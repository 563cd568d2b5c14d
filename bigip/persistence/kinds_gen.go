// Code generated from bigip/internal/gen/tables/persistence.txt; DO NOT EDIT.

package persistence

import (
	"time"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/reconcile"
)

// DestAddr is an object of ltm/persistence/dest-addr. What is left out comes from
// DefaultsFrom.
type DestAddr struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=persistence-dest-addr" f5:"to=persistence" default:"/Common/dest_addr"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	// Timeout is how long an idle record lasts. It may be [bigip.Indefinite].
	Timeout                 *time.Duration `json:"timeout,omitempty" f5:"lax,forever" default:"180s"`
	MatchAcrossPools        *bool          `json:"matchAcrossPools,omitempty" f5:"lax" default:"false"`
	MatchAcrossServices     *bool          `json:"matchAcrossServices,omitempty" f5:"lax" default:"false"`
	MatchAcrossVirtuals     *bool          `json:"matchAcrossVirtuals,omitempty" f5:"lax" default:"false"`
	Mirror                  *bool          `json:"mirror,omitempty" f5:"lax" default:"false"`
	OverrideConnectionLimit *bool          `json:"overrideConnectionLimit,omitempty" f5:"lax" default:"false"`
	Mask                    *string        `json:"mask,omitempty" default:""`
	HashAlgorithm           HashAlgorithm  `json:"hashAlgorithm,omitempty" default:"default"`
}

// ObjectID gives the kind and the full path.
func (o DestAddr) ObjectID() reconcile.ID {
	return bigip.ObjectID("persistence-dest-addr", o.Partition, o.SubPath, o.Name)
}

// Hash is an object of ltm/persistence/hash. What is left out comes from DefaultsFrom.
type Hash struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=persistence-hash" f5:"to=persistence" default:"/Common/hash"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	// Timeout is how long an idle record lasts. It may be [bigip.Indefinite].
	Timeout                 *time.Duration `json:"timeout,omitempty" f5:"lax,forever" default:"180s"`
	MatchAcrossPools        *bool          `json:"matchAcrossPools,omitempty" f5:"lax" default:"false"`
	MatchAcrossServices     *bool          `json:"matchAcrossServices,omitempty" f5:"lax" default:"false"`
	MatchAcrossVirtuals     *bool          `json:"matchAcrossVirtuals,omitempty" f5:"lax" default:"false"`
	Mirror                  *bool          `json:"mirror,omitempty" f5:"lax" default:"false"`
	OverrideConnectionLimit *bool          `json:"overrideConnectionLimit,omitempty" f5:"lax" default:"false"`
	HashBufferLimit         *int           `json:"hashBufferLimit,omitempty" f5:"lax" default:"0"`
	HashLength              *int           `json:"hashLength,omitempty" f5:"lax" default:"0"`
	HashOffset              *int           `json:"hashOffset,omitempty" f5:"lax" default:"0"`
	HashEndPattern          *string        `json:"hashEndPattern,omitempty" default:""`
	HashStartPattern        *string        `json:"hashStartPattern,omitempty" default:""`
	HashAlgorithm           HashAlgorithm  `json:"hashAlgorithm,omitempty" default:"default"`
	Rule                    *string        `json:"rule,omitempty" trueup:"optional,ref=rule" f5:"to=rule" default:""`
}

// ObjectID gives the kind and the full path.
func (o Hash) ObjectID() reconcile.ID {
	return bigip.ObjectID("persistence-hash", o.Partition, o.SubPath, o.Name)
}

// Host is an object of ltm/persistence/host. What is left out comes from DefaultsFrom.
type Host struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=persistence-host" f5:"to=persistence" default:"/Common/host"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	// Timeout is how long an idle record lasts. It may be [bigip.Indefinite].
	Timeout                 *time.Duration `json:"timeout,omitempty" f5:"lax,forever" default:"180s"`
	MatchAcrossPools        *bool          `json:"matchAcrossPools,omitempty" f5:"lax" default:"false"`
	MatchAcrossServices     *bool          `json:"matchAcrossServices,omitempty" f5:"lax" default:"false"`
	MatchAcrossVirtuals     *bool          `json:"matchAcrossVirtuals,omitempty" f5:"lax" default:"false"`
	Mirror                  *bool          `json:"mirror,omitempty" f5:"lax" default:"false"`
	OverrideConnectionLimit *bool          `json:"overrideConnectionLimit,omitempty" f5:"lax" default:"false"`
}

// ObjectID gives the kind and the full path.
func (o Host) ObjectID() reconcile.ID {
	return bigip.ObjectID("persistence-host", o.Partition, o.SubPath, o.Name)
}

// MSRDP is an object of ltm/persistence/msrdp. What is left out comes from DefaultsFrom.
type MSRDP struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=persistence-msrdp" f5:"to=persistence" default:"/Common/msrdp"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	// Timeout is how long an idle record lasts. It may be [bigip.Indefinite].
	Timeout                 *time.Duration `json:"timeout,omitempty" f5:"lax,forever" default:"300s"`
	MatchAcrossPools        *bool          `json:"matchAcrossPools,omitempty" f5:"lax" default:"false"`
	MatchAcrossServices     *bool          `json:"matchAcrossServices,omitempty" f5:"lax" default:"false"`
	MatchAcrossVirtuals     *bool          `json:"matchAcrossVirtuals,omitempty" f5:"lax" default:"false"`
	Mirror                  *bool          `json:"mirror,omitempty" f5:"lax" default:"false"`
	OverrideConnectionLimit *bool          `json:"overrideConnectionLimit,omitempty" f5:"lax" default:"false"`
	HasSessionDir           *bool          `json:"hasSessionDir,omitempty" f5:"yes,lax" default:"true"`
}

// ObjectID gives the kind and the full path.
func (o MSRDP) ObjectID() reconcile.ID {
	return bigip.ObjectID("persistence-msrdp", o.Partition, o.SubPath, o.Name)
}

// SIP is an object of ltm/persistence/sip. What is left out comes from DefaultsFrom.
type SIP struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=persistence-sip" f5:"to=persistence" default:"/Common/sip_info"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	// Timeout is how long an idle record lasts. It may be [bigip.Indefinite].
	Timeout                 *time.Duration `json:"timeout,omitempty" f5:"lax,forever" default:"180s"`
	MatchAcrossPools        *bool          `json:"matchAcrossPools,omitempty" f5:"lax" default:"false"`
	MatchAcrossServices     *bool          `json:"matchAcrossServices,omitempty" f5:"lax" default:"false"`
	MatchAcrossVirtuals     *bool          `json:"matchAcrossVirtuals,omitempty" f5:"lax" default:"false"`
	Mirror                  *bool          `json:"mirror,omitempty" f5:"lax" default:"false"`
	OverrideConnectionLimit *bool          `json:"overrideConnectionLimit,omitempty" f5:"lax" default:"false"`
	SIPInfo                 *string        `json:"sipInfo,omitempty" default:""`
}

// ObjectID gives the kind and the full path.
func (o SIP) ObjectID() reconcile.ID {
	return bigip.ObjectID("persistence-sip", o.Partition, o.SubPath, o.Name)
}

// SSL is an object of ltm/persistence/ssl. What is left out comes from DefaultsFrom.
type SSL struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=persistence-ssl" f5:"to=persistence" default:"/Common/ssl"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	// Timeout is how long an idle record lasts. It may be [bigip.Indefinite].
	Timeout                 *time.Duration `json:"timeout,omitempty" f5:"lax,forever" default:"300s"`
	MatchAcrossPools        *bool          `json:"matchAcrossPools,omitempty" f5:"lax" default:"false"`
	MatchAcrossServices     *bool          `json:"matchAcrossServices,omitempty" f5:"lax" default:"false"`
	MatchAcrossVirtuals     *bool          `json:"matchAcrossVirtuals,omitempty" f5:"lax" default:"false"`
	Mirror                  *bool          `json:"mirror,omitempty" f5:"lax" default:"false"`
	OverrideConnectionLimit *bool          `json:"overrideConnectionLimit,omitempty" f5:"lax" default:"false"`
}

// ObjectID gives the kind and the full path.
func (o SSL) ObjectID() reconcile.ID {
	return bigip.ObjectID("persistence-ssl", o.Partition, o.SubPath, o.Name)
}

// Universal is an object of ltm/persistence/universal. What is left out comes from
// DefaultsFrom.
type Universal struct {
	_ [0]func()

	Name         string  `json:"name,omitempty" trueup:"key"`
	Partition    string  `json:"partition,omitempty" trueup:"key,ref=partition"`
	SubPath      string  `json:"subPath,omitempty" trueup:"key"`
	DefaultsFrom string  `json:"defaultsFrom,omitempty" trueup:"optional,ref=persistence-universal" f5:"to=persistence" default:"/Common/universal"`
	Description  *string `json:"description,omitempty" trueup:"uninherited" default:""`
	// Timeout is how long an idle record lasts. It may be [bigip.Indefinite].
	Timeout                 *time.Duration `json:"timeout,omitempty" f5:"lax,forever" default:"180s"`
	MatchAcrossPools        *bool          `json:"matchAcrossPools,omitempty" f5:"lax" default:"false"`
	MatchAcrossServices     *bool          `json:"matchAcrossServices,omitempty" f5:"lax" default:"false"`
	MatchAcrossVirtuals     *bool          `json:"matchAcrossVirtuals,omitempty" f5:"lax" default:"false"`
	Mirror                  *bool          `json:"mirror,omitempty" f5:"lax" default:"false"`
	OverrideConnectionLimit *bool          `json:"overrideConnectionLimit,omitempty" f5:"lax" default:"false"`
	Rule                    *string        `json:"rule,omitempty" trueup:"optional,ref=rule" f5:"to=rule" default:""`
}

// ObjectID gives the kind and the full path.
func (o Universal) ObjectID() reconcile.ID {
	return bigip.ObjectID("persistence-universal", o.Partition, o.SubPath, o.Name)
}

// HashAlgorithm is a choice among words.
type HashAlgorithm string

// The values of [HashAlgorithm].
const (
	HashAlgorithmCarp    HashAlgorithm = "carp"
	HashAlgorithmDefault HashAlgorithm = "default"
)

// Values lists the known values.
func (HashAlgorithm) Values() []string {
	return []string{"carp", "default"}
}

// Kinds gives the package's kinds, for [bigip.Config.Kinds].
func Kinds() []bigip.Kind {
	return []bigip.Kind{
		{
			Object: DestAddr{}, Collection: "ltm/persistence/dest-addr",
			BuiltIn: []string{"dest_addr"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: Hash{}, Collection: "ltm/persistence/hash",
			BuiltIn: []string{"hash"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: Host{}, Collection: "ltm/persistence/host",
			BuiltIn: []string{"host"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: MSRDP{}, Collection: "ltm/persistence/msrdp",
			BuiltIn: []string{"msrdp"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: SIP{}, Collection: "ltm/persistence/sip",
			BuiltIn: []string{"sip_info"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: SSL{}, Collection: "ltm/persistence/ssl",
			BuiltIn: []string{"ssl"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
		{
			Object: Universal{}, Collection: "ltm/persistence/universal",
			BuiltIn: []string{"universal"},
			Checked: "Its fields and defaults are those of a recorded TMOS 14.1 reply. It is created, changed and removed on the simulator.",
		},
	}
}
