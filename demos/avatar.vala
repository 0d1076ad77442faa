// Shows an agent that is thinking. Build it with `valac --pkg mien-gtk-1 avatar.vala`.
int main (string[] args) {
    var app = new Gtk.Application (null, 0);

    app.activate.connect (() => {
        // A key always picks the same look.
        var avatar = new MienGtk.Avatar () { key = "agent-42", size = 192 };

        avatar.state = "thinking"; // Set this whenever the agent does something else.
        new Gtk.ApplicationWindow (app) { title = "Agent 42", child = avatar }.present ();
    });
    return app.run (args);
}
