package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/trueup/trueup/estate"
	"github.com/trueup/trueup/reconcile"
)

// statusQuery is one run of status.
type statusQuery struct {
	*app
	cmd        *cobra.Command
	scope      scope
	owners     namesFlag
	all, json  bool
	options    reconcile.StatusOptions
	connection connectionFlags
	sideways   parallelFlags
}

func (a *app) statusCommand() *cobra.Command {
	q := statusQuery{app: a}
	q.cmd = &cobra.Command{
		Use:   "status --vendor VENDOR [--owner OWNER] [KIND/NAME...]",
		Short: "Show owners, health, connections and the expiry of certificates",
		Long: `Status shows the named objects, or else all that have an owner. It writes nothing,
and takes no lock. With --unhealthy or --expires-within it exits with 2 if it finds any.
In place of --vendor, the flags --all, --device and --owner choose from trueup.yaml.`,
		Example: `  trueup status --vendor bigip --owner shop
  trueup status --vendor bigip pool/shop
  trueup status --vendor netscaler --unowned
  trueup status --all --expires-within 30d`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) error {
			switch oneDevice := q.scope.vendor != "" || len(args) > 0; {
			case q.options.Unowned && len(q.owners) > 0:
				return errors.New("give --unowned or --owner, not both")
			case oneDevice && q.all:
				return errors.New("--all is for the estate, so it takes neither --vendor nor objects")
			case oneDevice && len(q.owners) > 1:
				return errors.New("--vendor takes at most one --owner")
			case oneDevice:
				return q.ofOneDevice(args)
			case !q.all && len(q.owners)+len(q.connection.devices) == 0:
				return errors.New("name a device with --vendor, or choose from " + q.connection.file + " with --all, --device or --owner")
			}
			return q.ofEstate()
		},
	}
	flags := q.cmd.Flags()
	flags.Var(&q.owners, "owner", "show only the objects of this `owner`")
	flags.BoolVar(&q.options.Unowned, "unowned", false, "show what nobody owns")
	flags.BoolVar(&q.options.Unhealthy, "unhealthy", false, "show only what is down, or has a member that is")
	flags.Var((*daysFlag)(&q.options.ExpiresWithin), "expires-within", "show only the certificates that end within this `time`, such as 30d")
	flags.BoolVar(&q.all, "all", false, "take every device of the estate")
	flags.BoolVar(&q.json, "json", false, "print a JSON report")
	q.scope.registerVendor(q.cmd)
	q.connection.register(q.cmd)
	q.sideways.register(q.cmd)
	return q.cmd
}

func (q *statusQuery) ofOneDevice(names []string) error {
	return q.withDevice(q.cmd, q.scope.vendor, q.connection, func(ctx context.Context, d device) (err error) {
		if q.options.IDs, err = parseIDs(d, names); err != nil {
			return err
		}
		objects, err := reconcile.Reconciler{Target: d, Owner: strings.Join(q.owners, "")}.Status(ctx, q.options)
		switch {
		case err != nil:
			return err
		case q.json:
			err = q.stdout.printJSON(struct {
				Version int                `json:"version"`
				Objects []reconcile.Status `json:"objects"`
			}{reportVersion, append([]reconcile.Status{}, objects...)})
		default:
			err = q.printTable([]estate.DeviceStatus{{Objects: objects}})
		}
		return q.verdict(len(objects), err)
	})
}

func (q *statusQuery) ofEstate() error {
	e, err := q.connection.load()
	if err != nil {
		return err
	}
	devices, err := e.Select(estate.Selection{Devices: q.connection.devices, Owners: q.owners})
	if err != nil {
		return err
	}
	return q.withRunner(q.cmd, q.sideways, q.connection, func(ctx context.Context, _ session, runner estate.Runner) error {
		statuses := runner.Status(ctx, devices, q.owners, q.options)
		var found int
		var errs []error
		for _, status := range statuses {
			if found += len(status.Objects); status.Err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", status.Device.Name, status.Err))
			}
		}
		if q.json {
			errs = append(errs, q.stdout.printJSON(struct {
				Version int                   `json:"version"`
				Devices []estate.DeviceStatus `json:"devices"`
			}{reportVersion, statuses}))
		} else if found > 0 || len(errs) == 0 {
			errs = append(errs, q.printTable(statuses))
		}
		return q.verdict(found, errors.Join(errs...))
	})
}

func (q *statusQuery) looksForTrouble() bool {
	return q.options.Unhealthy || q.options.ExpiresWithin > 0
}

func (q *statusQuery) verdict(found int, err error) error {
	if err == nil && found > 0 && q.looksForTrouble() {
		return errPending
	}
	return err
}

func (q *statusQuery) printTable(statuses []estate.DeviceStatus) error {
	var rows [][]string
	for _, status := range statuses {
		for _, object := range status.Objects {
			for _, row := range statusRows(object) {
				if status.Device != nil {
					row = append([]string{status.Device.Name}, row...)
				}
				rows = append(rows, row)
			}
		}
	}
	heading := []string{"KIND", "NAME", "OWNERS", "STATE", "HEALTH", "CONNECTIONS", "EXPIRES", "REASON"}
	switch {
	case len(rows) == 0 && (q.looksForTrouble() || q.options.Unowned || len(q.owners) > 0):
		_, err := fmt.Fprintln(q.stdout.file, "Nothing found.")
		return err
	case len(rows) == 0:
		_, err := fmt.Fprintln(q.stdout.file, "Nothing has an owner. --unowned lists the rest.")
		return err
	case statuses[0].Device != nil:
		heading = append([]string{"DEVICE"}, heading...)
	}
	return q.stdout.printTable(append([][]string{heading}, rows...))
}

func statusRows(s reconcile.Status) [][]string {
	row := func(kind, name string, c reconcile.Condition, expires string) []string {
		state, connections := "disabled", ""
		if c.Enabled {
			state = "enabled"
		}
		if c.Connections != nil {
			connections = strconv.Itoa(*c.Connections)
		}
		return []string{kind, name, strings.Join(c.Owners, ","), state, string(c.Health), connections, expires, c.Reason}
	}
	var expires string
	if s.Certificate != nil && !s.Certificate.NotAfter.IsZero() {
		expires = s.Certificate.NotAfter.UTC().Format(time.DateOnly)
	}
	rows := [][]string{row(s.Kind, s.Key, s.Condition, expires)}
	for _, member := range s.Members {
		rows = append(rows, row("  member", member.Member, member.Condition, ""))
	}
	return rows
}

// daysFlag is a duration that may also be a number of days, as in 30d.
type daysFlag time.Duration

func (f *daysFlag) Type() string { return "duration" }

func (f *daysFlag) String() string {
	if *f == 0 {
		return ""
	}
	return time.Duration(*f).String()
}

func (f *daysFlag) Set(text string) error {
	const day, mostDays = 24 * time.Hour, 100_000
	duration, err := time.ParseDuration(text)
	if count, ok := strings.CutSuffix(text, "d"); ok {
		var days float64
		if days, err = strconv.ParseFloat(count, 64); days >= 0 {
			duration = time.Duration(min(days, mostDays) * float64(day))
		} else {
			duration = -1
		}
	}
	if err != nil || duration < 0 {
		return errors.New("want a time such as 30d or 12h")
	}
	*f = daysFlag(max(duration, time.Nanosecond)) // zero asks for what has expired, and not for everything
	return nil
}
