package netscalertest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/printable"
	"github.com/trueup/trueup/netscaler/netscalertest/internal/nscli"
	"github.com/trueup/trueup/simulator"
)

// Load runs the commands of saved configurations, such as ns.conf, as an
// administrator. A line may name an object that a later line or file adds.
//
// It returns the lines that it left out, in whole or in part, and those for which it
// made a stand-in: a certificate without its files, or an object that no line adds.
// If a file cannot be read, is larger than [simulator.MaxSavedSize] or has text but no
// command, Load returns an error and changes nothing.
func (s *Server) Load(files ...simulator.Saved) ([]simulator.Skipped, error) {
	var lines []*savedLine
	for _, file := range files {
		text, err := file.Text()
		if err != nil {
			return nil, err
		}
		first, commands := len(lines), 0
		for command := range nscli.Commands(text) {
			lines = append(lines, &savedLine{Command: command, file: file.Name})
			if command.Verb != "" {
				commands++
			}
		}
		if commands == 0 && len(lines) > first {
			return nil, fmt.Errorf("%s:%d: %w, and the file has no NetScaler command", printable.Text(file.Name), lines[first].Line, lines[first].Err)
		}
	}
	s.locked(func(d *device) { newLoader(d).load(lines) })
	s.Traffic.Refresh()
	var skipped []simulator.Skipped
	for _, line := range lines {
		if line.notes != nil {
			skipped = append(skipped, simulator.Skipped{File: line.file, Line: line.Line, Subject: line.subject, Cause: strings.Join(line.notes, "; ")})
		}
	}
	return skipped, nil
}

// savedLine is a command, and what has become of it.
type savedLine struct {
	nscli.Command
	file      string
	partition string
	// resource is NITRO's name for what the first words name, and Words has lost those.
	resource string
	subject  string
	started  bool
	notes    []string
}

func (line *savedLine) note(format string, args ...any) {
	line.notes = append(line.notes, fmt.Sprintf(format, args...))
}

// loader runs the lines of one Load.
type loader struct {
	*device
	// resources are the kinds and the parents of global bindings, in order.
	resources []string
	bindings  map[string][]*kind // by parent
	// adds are the lines that add an object, so that one that names it can run them early.
	adds map[savedName][]*savedLine
	// relisted are the lists of ciphers and curves whose defaults have made way.
	relisted map[savedList]bool
}

type savedName struct{ partition, name string }

func newLoader(d *device) *loader {
	l := &loader{device: d, bindings: map[string][]*kind{}, adds: map[savedName][]*savedLine{}, relisted: map[savedList]bool{}}
	for _, name := range slices.Sorted(maps.Keys(d.kinds)) {
		parent, _, isBinding := strings.Cut(name, "_")
		if isBinding {
			l.bindings[parent] = append(l.bindings[parent], d.kinds[name])
		}
		l.resources = append(l.resources, parent)
	}
	l.resources = slices.Compact(slices.Sorted(slices.Values(append(l.resources, "nsfeature"))))
	return l
}

func (l *loader) load(lines []*savedLine) {
	var file, current string
	for i, line := range lines {
		if i == 0 || line.file != file {
			file, current = line.file, defaultPartition
		}
		l.identify(line)
		if len(line.Words) > 0 && line.Verb == "switch" && line.resource == "nspartition" {
			current = line.Words[0]
		}
		if line.partition = current; len(line.Words) > 0 && line.Verb == "add" {
			name := savedName{current, strings.ToLower(line.Words[0])}
			l.adds[name] = append(l.adds[name], line)
		}
	}
	l.serial++ // all the lines are one request
	unsaved := map[*partition]bool{}
	for _, p := range l.partitions {
		unsaved[p] = p.unsaved
	}
	for _, line := range lines {
		l.run(line)
	}
	for _, p := range l.partitions {
		p.unsaved = unsaved[p] // what was loaded is on disk
	}
}

func (l *loader) run(line *savedLine) {
	if line.started {
		return
	}
	line.started = true
	err := line.Err
	if p := l.partitions[line.partition]; err == nil && p == nil {
		err = errors.New("its partition does not exist")
	} else if err == nil {
		err = step{l, line, &call{device: l.device, partition: p, admin: true}}.run()
	}
	if err != nil {
		line.note("not loaded: %v", err)
	}
}

// step is a line being run.
type step struct {
	loader *loader
	*savedLine
	c *call
}

var (
	savedOperations = map[string]operation{
		"add": opAdd, "set": opSet, "unset": opUnset, "rm": opRemove, "enable": opEnable, "disable": opDisable,
		"rename": opRename, "link": opLink, "unlink": opUnlink,
	}
	errNotSimulated = errors.New("the simulator has no such command")
)

func (s step) run() error {
	k, op := s.c.kinds[s.resource], savedOperations[s.Verb]
	switch {
	case s.Verb == "save" || s.Verb == "show" || s.Verb == "switch" && s.resource == "nspartition":
		return nil
	case s.Verb == "apply" && stagedKinds[s.resource] != "":
		return refusal(s.c.applyStaged(s.resource))
	case s.resource == "nsmode" && op&switchable != 0:
		return s.switchModes(op)
	case s.resource == "nsfeature" && op&switchable != 0:
		return s.switchFeatures(op == opEnable)
	case s.namesInternalService():
		return errors.New("the appliance's internal services are not simulated")
	case s.Verb == "bind":
		return s.bind(opAdd)
	case s.Verb == "unbind":
		return s.bind(opRemove)
	case k == nil || op == 0 || k.madeBy != "" || op != opSet && k.ops&op == 0:
		return errNotSimulated
	}
	given, err := s.arguments(k, op, s.Words, positionsOf(k, op))
	if err != nil {
		return err
	}
	return s.write(k, op, given)
}

func (s step) switchFeatures(on bool) error {
	for i, word := range s.Words {
		name := strings.ToUpper(word)
		if name = cmp.Or(featureAliases[name], name); !slices.Contains(strings.Fields(allFeatures), name) {
			s.note("left out feature %d, which the simulator does not have", i+1)
			continue
		}
		_, unlicensed := choose(s.c.options.UnlicensedFeatures, name)
		s.c.features[name] = on && !unlicensed
	}
	return nil
}

func (s step) switchModes(op operation) error {
	k := s.c.kinds[s.resource]
	for i, word := range s.Words {
		mode, known := choose(k.fields["mode"].choices, word)
		if !known || s.c.apply(k, op, record{"mode": mode}) != nil {
			s.note("left out mode %d, which the simulator does not have", i+1)
		}
	}
	return nil
}

// write carries out a request on an object that is not a binding.
func (s step) write(k *kind, op operation, given record) error {
	name := given[k.key[0]]
	if op != opAdd && !k.settings {
		op = s.completeChange(k, op, given)
	}
	if o := s.c.named(k.name, name); op == opAdd && o != nil && o.kind == k && o.builtin {
		return nil // a saved configuration repeats some of what an appliance comes with
	}
	if op == opSet && !slices.ContainsFunc(slices.Collect(maps.Keys(given)), func(field string) bool { return !slices.Contains(k.key, field) }) {
		return nil
	}
	switch {
	case k.name == "sslcertkey" && op == opAdd && s.c.sslFile(given["cert"]) == nil && given["cert"] != "":
		s.note("its files are not in a saved configuration, so a stand-in without content takes its place")
		return refusal(s.c.addUnreadCertificate(given))
	case op == opAdd && (k.name == "lbvserver" || k.name == "csvserver") && isHalfAddressed(given):
		s.note("left out its address and port, as one of them is 0 and the other is not")
		delete(given, "ipv46")
		delete(given, "port")
	case k.name == "nsconfig" && given["ipaddress"] != "":
		s.c.moveManagementAddress(given)
	}
	return s.apply(k, op, given)
}

// completeChange adds what a command may leave out and NITRO requires.
func (s step) completeChange(k *kind, op operation, given record) operation {
	switch o := s.find(given[k.key[0]], k.name); {
	case k.name == "hanode":
		given.fill(record{"id": "0"})
	case k.name == "lbmonitor" && o != nil:
		given.fill(record{"type": o.get("type")})
	case k.name == "lbgroup" && o == nil && op == opSet:
		return opAdd // older releases make a group when it is first named
	}
	return op
}

func isHalfAddressed(given record) bool {
	return given["ippattern"] == "" && (cmp.Or(given["ipv46"], noAddress) == noAddress) != (cmp.Or(given["port"], "0") == "0")
}

// apply makes sure of what a request names, and carries it out.
func (s step) apply(k *kind, op operation, given record) error {
	if op != opRemove {
		if err := s.provide(k, given); err != nil {
			return err
		}
	}
	for {
		e := s.c.attempt(k, func() *envelope { return s.c.apply(k, op, maps.Clone(given)) })
		if e == nil || e.Code != prerequisite.number {
			return refusal(e)
		}
		// The refusal names an option that does not go with the rest, and then what it needs.
		_, details, _ := strings.Cut(e.Message, " [")
		option, _, _ := strings.Cut(strings.ToLower(details), ",")
		if given[option] == "" {
			return refusal(e)
		}
		delete(given, option)
		s.note("left out -%s: %v", option, refusal(e))
	}
}

// refusal gives the simulator's answer without the values that it quotes.
func refusal(e *envelope) error {
	if e == nil {
		return nil
	}
	message := e.Message
	if !slices.Contains([]int{missingArgument.number, prerequisite.number, exclusive.number, invalidValue.number, tooLong.number, tooLarge.number, tooSmall.number}, e.Code) {
		message, _, _ = strings.Cut(message, " [")
	}
	return fmt.Errorf("%s (%d)", message, e.Code)
}

// moveManagementAddress gives the appliance the address of the one that was saved.
func (c *call) moveManagementAddress(config record) {
	for _, kind := range []string{"nsip", "hanode"} {
		for _, o := range c.objects[kind].sorted() {
			if o.builtin {
				next := o.draft()
				maps.Copy(next.values, config.pick("ipaddress", "netmask"))
				c.commit(o, next) // it stays where it is if the address is taken
			}
		}
	}
}
