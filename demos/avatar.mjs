// Shows an agent that is thinking. Run it with `gjs -m avatar.mjs`.
import Gtk from 'gi://Gtk?version=4.0';
import MienGtk from 'gi://MienGtk?version=1';

const app = new Gtk.Application();

app.connect('activate', () => {
  // A key always picks the same look.
  const avatar = new MienGtk.Avatar({ key: 'agent-42', size: 192 });

  avatar.state = 'thinking'; // Set this whenever the agent does something else.
  new Gtk.ApplicationWindow({ application: app, title: 'Agent 42', child: avatar }).present();
});
app.run([]);
