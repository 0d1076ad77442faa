/* What the command says of models that are incomplete or share files. */
#include "cli/shell.h"

#define DOLL "'" BUILD_ROOT "/tests/live2d/doll'"
#define RENDER "mien render --size 32 --framing whole --character "

SHELL_SUITE(downloads);

/* Two dolls, whose file of that name lies above them. */
static void
make_family(const char *shared)
{
  shell_run("mkdir all; for m in a b; do cp -r " DOLL " all/$m; mv all/$m/%s all;"
            "sed -i 's|%s|../&|' all/$m/doll.model3.json; done",
            shared, shared);
}

Test(downloads, every_command_takes_a_root_and_a_model)
{
  make_family("white.png");
  assert_refused(RENDER "all -o a.png", 1, "'all#a/doll.model3.json', 'all#b/doll.model3.json'");
  assert_refused(RENDER "all/a/doll.model3.json -o a.png", 1, "/all#a/doll.model3.json'");
  shell_run(RENDER "all#a/doll.model3.json -o a.png && " RENDER DOLL
                   " -o b.png && cmp a.png b.png");
  shell_run("(mien scan all#b && mien inspect --character all#b) >/dev/null");
  assert_prints("mien validate all#b && mien import all#b -o p && rm -r all && mien validate p",
                "{\"issues\":[]}\n{\"issues\":[]}\n");
}

Test(downloads, a_warning_gives_the_address_that_mends_it)
{
  make_family("doll.pose3.json");
  shell_run(RENDER "all/a -o a.png 2>said && address=$(sed \"s/.* give '//; s/'$//\" said) && "
                   "cd all/b && " RENDER "\"$address\" -o b.png");
}

Test(downloads, one_cause_takes_one_line_and_hides_no_other)
{
  shell_run("cp -r " DOLL " m; cd m; rm doll.model3.json m1.motion3.json;"
            "for i in 1 2 3 4 5 6 7 8; do echo { >a$i.motion3.json; done; echo [] >z.exp3.json");

  g_auto(GStrv) lines = shell_read_lines(RENDER "m -o a.png 2>&1");
  cr_assert_eq(g_strv_length(lines), 4);
  assert_contains(lines[0], "no manifest");
  assert_contains(lines[1], "a1.motion3.json");
  assert_contains(lines[2], "z.exp3.json");
  assert_contains(lines[3], "and 7 more; run: mien validate 'm'");
}

Test(downloads, a_lone_moc_draws_validates_and_imports)
{
  shell_run("cp -r " DOLL " m; rm m/doll.model3.json; mien import m -o p 2>/dev/null");
  assert_prints("mien validate p", "{\"issues\":[]}\n");
  shell_run("mien validate m | grep -q missing-manifest");
  shell_run("mien validate m/doll.moc3 | grep -q missing-manifest");
  shell_run(RENDER "m/doll.moc3 -o a.png 2>/dev/null; " RENDER "p -o b.png; cmp a.png b.png");
}

#ifdef HAVE_PIXBUF
Test(downloads, a_texture_may_be_webp_or_jpeg_and_only_that_loads_the_library)
{
  shell_need("cwebp");
  shell_need("convert");
  shell_run(
      "cp -r " DOLL " m; cd m; cwebp -quiet -lossless white.png -o white.webp;"
      "convert white.png white.jpg; rm white.png; sed s/white.png/white.jpg/ doll.model3.json "
      ">jpeg.model3.json; sed -i s/white.png/white.webp/ doll.model3.json");
  shell_run("export LD_DEBUG=files;" RENDER DOLL " -o a.png 2>png.log;" RENDER
            "m/doll.model3.json -o b.png 2>webp.log; unset LD_DEBUG;" RENDER
            "m/jpeg.model3.json -o c.png; cmp a.png b.png && cmp a.png c.png &&"
            "grep -q libgdk_pixbuf webp.log && ! grep -q libgdk_pixbuf png.log");
  assert_refused("GDK_PIXBUF_MODULE_FILE=/dev/null " RENDER "m/doll.model3.json -o d.png", 1,
                 "white.webp: cannot read WebP pictures here: webp-pixbuf-loader is not installed");
}

Test(downloads, a_lone_moc_finds_a_webp_texture_but_prefers_a_png)
{
  shell_need("cwebp");
  shell_run("cp -r " DOLL " m; cd m; rm doll.model3.json; echo broken >white.webp");
  shell_run(RENDER "m -o a.png 2>/dev/null");
  shell_run("cwebp -quiet -lossless m/white.png -o m/white.webp; rm m/white.png;" RENDER
            "m -o b.png 2>/dev/null; cmp a.png b.png");
}
#endif
