package bigiptest

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	transactionRoot    = "/mgmt/tm/transaction"
	transactionSeconds = 120
	firstTransactionID = 1_700_000_000_000_000

	stateStarted    = "STARTED"
	stateValidating = "VALIDATING"
	stateCompleted  = "COMPLETED"
	stateFailed     = "FAILED"
)

type transaction struct {
	ID               int64  `json:"transId"`
	State            string `json:"state"`
	TimeoutSeconds   int    `json:"timeoutSeconds"`
	AsyncExecution   bool   `json:"asyncExecution"`
	ValidateOnly     bool   `json:"validateOnly"`
	ExecutionTimeout int    `json:"executionTimeout"`
	ExecutionTime    int    `json:"executionTime"`
	FailureReason    string `json:"failureReason"`
	Kind             string `json:"kind"`
	SelfLink         string `json:"selfLink"`

	expires  time.Time
	commands []command
	queued   int
}

type command struct {
	number int
	request
}

func (t *transaction) commandsURL() string {
	return "transaction/" + strconv.FormatInt(t.ID, 10) + "/commands"
}

func (t *transaction) renderCommand(at int) props {
	c := t.commands[at]
	return props{
		"method": c.method, "uri": "https://localhost" + c.path, "body": c.body, "evalOrder": at + 1, "commandId": c.number,
		"kind": "tm:transaction:commandsstate", "selfLink": link(t.commandsURL() + "/" + strconv.Itoa(c.number)),
	}
}

func noTransaction(name string) error {
	return &refusal{http.StatusNotFound, apiMalformed, "Transaction " + name + " was not found."}
}

func (d *device) queue(name string, r request) (any, error) {
	t := d.transactions[name]
	if t == nil || t.State != stateStarted {
		return nil, noTransaction(name)
	}
	if _, err := d.locate(r); err != nil {
		return nil, malformed("%s cannot be part of a transaction", r.path)
	}
	if limit := d.Behavior.MaxCommands; limit > 0 && len(t.commands) >= limit {
		return nil, malformed("a transaction holds at most %d commands", limit)
	}
	t.queued++
	t.commands = append(t.commands, command{t.queued, r})
	return t.renderCommand(len(t.commands) - 1), nil
}

func (d *device) serveTransaction(rest string, r request) (any, error) {
	if rest == "" && r.method == http.MethodPost {
		number := firstTransactionID + int64(d.serial)
		name := strconv.FormatInt(number, 10)
		d.transactions[name] = &transaction{
			ID: number, State: stateStarted, TimeoutSeconds: transactionSeconds, ExecutionTimeout: 300,
			Kind: "tm:transactionstate", SelfLink: link("transaction/" + name), expires: d.now().Add(transactionSeconds * time.Second),
		}
		return d.transactions[name], nil
	}
	name, number, ofCommands := strings.Cut(rest, "/commands")
	t := d.transactions[name]
	switch {
	case t == nil:
		return nil, noTransaction(name)
	case ofCommands:
		return t.serveCommands(strings.TrimPrefix(number, "/"), r)
	case r.method == http.MethodGet:
		return t, nil
	case r.method == http.MethodDelete:
		delete(d.transactions, name)
		return nil, nil
	case r.body.text("state") != stateValidating || t.State != stateStarted:
		return nil, invalidValue("state", r.body["state"])
	}
	t.ValidateOnly = get[bool](r.body, "validateOnly")
	return d.commitTransaction(t)
}

func (t *transaction) serveCommands(number string, r request) (any, error) {
	if number == "" && r.method == http.MethodGet {
		items := make([]props, len(t.commands))
		for at := range items {
			items[at] = t.renderCommand(at)
		}
		return props{"kind": "tm:transaction:commandscollectionstate", "selfLink": link(t.commandsURL()), "items": items}, nil
	}
	at := slices.IndexFunc(t.commands, func(c command) bool { return strconv.Itoa(c.number) == number })
	if at < 0 {
		return nil, malformed("Found invalid command id %s", number)
	}
	switch r.method {
	case http.MethodGet:
		return t.renderCommand(at), nil
	case http.MethodDelete:
		t.commands = slices.Delete(t.commands, at, at+1)
		return nil, nil
	}
	order, ok := toInt(r.body["evalOrder"])
	if !ok || order < 1 || order > int64(len(t.commands)) {
		return nil, invalidValue("evalOrder", r.body["evalOrder"])
	}
	moved := t.commands[at]
	t.commands = slices.Insert(slices.Delete(t.commands, at, at+1), int(order-1), moved)
	return t.renderCommand(int(order - 1)), nil
}

func (d *device) commitTransaction(t *transaction) (any, error) {
	if len(t.commands) == 0 {
		return nil, &refusal{http.StatusBadRequest, apiCommit, "there is no command to commit in the transaction"}
	}
	err := d.commit(t.ValidateOnly, func() error { return d.run(t.commands) })
	switch {
	case err != nil:
		t.State, t.FailureReason = stateFailed, err.Error()
	case t.ValidateOnly:
		reply := *t // it stays open for the real commit
		reply.State = stateCompleted
		return reply, nil
	default:
		t.State = stateCompleted
	}
	if d.Behavior.SlowCommits && !d.byHand {
		reply := *t
		reply.State, reply.FailureReason = stateValidating, ""
		return reply, nil
	}
	if err == nil {
		return t, nil
	}
	status := http.StatusBadRequest
	if d.Behavior.CommitStatusFollowsCause {
		status = asRefusal(err).status
	}
	return nil, &refusal{status, apiCommit, "transaction failed:" + err.Error()}
}

func (d *device) run(commands []command) error {
	for _, c := range commands {
		t, err := d.locate(c.request)
		if err != nil {
			return err
		}
		start := len(d.journal)
		if err := d.write(&t, c.request); err != nil {
			return err
		}
		if d.Behavior.OrderedTransactions {
			d.collectUnused(d.journal[start:])
			if err := d.checkReferences(d.journal[start:]); err != nil {
				return err
			}
		}
	}
	return nil
}
