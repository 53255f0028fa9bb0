<?xml version='1.0' encoding='UTF-8'?>
<result format="4" digest="5f2c5ab8381285ee1bf17d45f6008d54f21cc1f0ee1195acf1c5bcd6729088a5" algorithm="v" kind="identification" status="complete" created="2026-12-31T15:06:23.306+00:00" stand="0.4.0">
  <run rates="per-test" far-max="0.2" gallery="20" as-measured="false" far-from-clause="false" faces="true" protocol="identification" fingerprint="afc3c8b126368aa5" scores-file="v.8b8b34464f6d.npz" scores="similarity" partial="false" template-bytes="128" metric="cosine" results-folder="file:///site/tender" command="stand run --out tender --far-max 20% --embeddings old.npy --labels vectors.csv --name v --gallery 20 --require tender.toml" seal="2f85644f1133c8ad">
    <require fmr="0.05" fpir="0.3" fnir="0.2" confidence="0.95"/>
    <setting name="far_max" value="0.2"/>
  </run>
  <operating-point rates="per-test" far-max="0.2" threshold="0.6860539994727974" digits="4" far="0.03333333333333333" frr="0.016666666666666666" success="0.9666666666666667" false-accepts="2" impostor-trials="60" false-rejects="1" genuine-trials="60" far-low="0.0002055592411959184" far-high="0.21872807474124845" frr-low="0.00015894669511884452" frr-high="0.1076550790472342" effective-trials="16.452101101891174" confidence="0.95" origin="measured"/>
  <operating-point rates="per-pair" far-max="0.2" threshold="0.2915815448438332" digits="4" far="0.12701149425287356" frr="0.0" fmr="0.12701149425287356" fnmr="0.0" false-accepts="221" impostor-trials="1740" false-rejects="0" genuine-trials="60" far-low="0.0997816824065052" far-high="0.15868842792319482" frr-low="0.0" frr-high="0.07950690793156298" effective-trials="378.3130481653065" confidence="0.95" origin="measured"/>
  <operating-point rates="open-set" far-max="0.2" reason="there are no strangers: every test subject has a reference" lack="no-strangers"/>
  <groups>
    <group column="site" value="a" images="30">
      <operating-point rates="per-test" threshold="0.6861" digits="6" far="0.03333333333333333" frr="0.0" success="0.9666666666666667" false-accepts="1" impostor-trials="30" false-rejects="0" genuine-trials="30" far-low="3.320207833334976e-06" far-high="0.3318466970262865" frr-low="0.0" frr-high="0.1665779801960549" effective-trials="8.967618153497531" confidence="0.95"/>
    </group>
    <group column="site" value="b" images="30">
      <operating-point rates="per-test" threshold="0.6861" digits="6" far="0.03333333333333333" frr="0.03333333333333333" success="0.9666666666666667" false-accepts="1" impostor-trials="30" false-rejects="1" genuine-trials="30" far-low="2.6891776732096417e-06" far-high="0.3370273110191186" frr-low="0.0005516581370065277" frr-high="0.18740075715089097" effective-trials="8.768337751620935" confidence="0.95"/>
    </group>
  </groups>
  <sweep rates="per-test" eer="0.03333333333333333">
    <point threshold="0.29182371050725664" far="1.0" frr="0.0" success="0.0"/>
    <point threshold="0.2918247105072566" far="1.0" frr="0.016666666666666666" success="0.0"/>
    <point threshold="0.29871258732797323" far="0.9833333333333333" frr="0.016666666666666666" success="0.016666666666666666"/>
    <point threshold="0.3241925245139272" far="0.9666666666666667" frr="0.016666666666666666" success="0.03333333333333333"/>
    <point threshold="0.32668391839566835" far="0.95" frr="0.016666666666666666" success="0.05"/>
    <point threshold="0.35446794968749157" far="0.9333333333333333" frr="0.016666666666666666" success="0.06666666666666667"/>
    <point threshold="0.35733310405124225" far="0.9166666666666666" frr="0.016666666666666666" success="0.08333333333333333"/>
    <point threshold="0.3573479557200758" far="0.9" frr="0.016666666666666666" success="0.1"/>
    <point threshold="0.35795365420715547" far="0.8833333333333333" frr="0.016666666666666666" success="0.11666666666666667"/>
    <point threshold="0.3611112334404556" far="0.8666666666666667" frr="0.016666666666666666" success="0.13333333333333333"/>
    <point threshold="0.36843851579317377" far="0.85" frr="0.016666666666666666" success="0.15"/>
    <point threshold="0.36958784191003996" far="0.8333333333333334" frr="0.016666666666666666" success="0.16666666666666666"/>
    <point threshold="0.3870614543034939" far="0.8166666666666667" frr="0.016666666666666666" success="0.18333333333333332"/>
    <point threshold="0.387216391582336" far="0.8" frr="0.016666666666666666" success="0.2"/>
    <point threshold="0.38843566236042637" far="0.7833333333333333" frr="0.016666666666666666" success="0.21666666666666667"/>
    <point threshold="0.3920024669077711" far="0.7666666666666667" frr="0.016666666666666666" success="0.23333333333333334"/>
    <point threshold="0.4016303891592865" far="0.75" frr="0.016666666666666666" success="0.25"/>
    <point threshold="0.4019901623921218" far="0.7333333333333333" frr="0.016666666666666666" success="0.26666666666666666"/>
    <point threshold="0.4035105563781322" far="0.7166666666666667" frr="0.016666666666666666" success="0.2833333333333333"/>
    <point threshold="0.4118287806277498" far="0.7" frr="0.016666666666666666" success="0.3"/>
    <point threshold="0.4144987751913102" far="0.6833333333333333" frr="0.016666666666666666" success="0.31666666666666665"/>
    <point threshold="0.423393413283978" far="0.6666666666666666" frr="0.016666666666666666" success="0.3333333333333333"/>
    <point threshold="0.4240686240997122" far="0.65" frr="0.016666666666666666" success="0.35"/>
    <point threshold="0.42572108560689953" far="0.6333333333333333" frr="0.016666666666666666" success="0.36666666666666664"/>
    <point threshold="0.4304148666833713" far="0.6166666666666667" frr="0.016666666666666666" success="0.38333333333333336"/>
    <point threshold="0.4309093338178664" far="0.6" frr="0.016666666666666666" success="0.4"/>
    <point threshold="0.43234637794758773" far="0.5833333333333334" frr="0.016666666666666666" success="0.4166666666666667"/>
    <point threshold="0.4385888372120679" far="0.5666666666666667" frr="0.016666666666666666" success="0.43333333333333335"/>
    <point threshold="0.4450466372805827" far="0.55" frr="0.016666666666666666" success="0.45"/>
    <point threshold="0.4505115420319682" far="0.5333333333333333" frr="0.016666666666666666" success="0.4666666666666667"/>
    <point threshold="0.4672516658739494" far="0.5166666666666667" frr="0.016666666666666666" success="0.48333333333333334"/>
    <point threshold="0.4916191199600995" far="0.5" frr="0.016666666666666666" success="0.5"/>
    <point threshold="0.4959466420288149" far="0.48333333333333334" frr="0.016666666666666666" success="0.5166666666666667"/>
    <point threshold="0.5004025459196279" far="0.4666666666666667" frr="0.016666666666666666" success="0.5333333333333333"/>
    <point threshold="0.5013255190700654" far="0.45" frr="0.016666666666666666" success="0.55"/>
    <point threshold="0.5042467361694596" far="0.43333333333333335" frr="0.016666666666666666" success="0.5666666666666667"/>
    <point threshold="0.5100420950491186" far="0.4166666666666667" frr="0.016666666666666666" success="0.5833333333333334"/>
    <point threshold="0.5114163778508098" far="0.4" frr="0.016666666666666666" success="0.6"/>
    <point threshold="0.5152714194279112" far="0.38333333333333336" frr="0.016666666666666666" success="0.6166666666666667"/>
    <point threshold="0.51660511576917" far="0.36666666666666664" frr="0.016666666666666666" success="0.6333333333333333"/>
    <point threshold="0.5176245130394589" far="0.35" frr="0.016666666666666666" success="0.65"/>
    <point threshold="0.5308268501341795" far="0.3333333333333333" frr="0.016666666666666666" success="0.6666666666666666"/>
    <point threshold="0.5326750887282612" far="0.31666666666666665" frr="0.016666666666666666" success="0.6833333333333333"/>
    <point threshold="0.5332765924296189" far="0.3" frr="0.016666666666666666" success="0.7"/>
    <point threshold="0.5391211797357851" far="0.2833333333333333" frr="0.016666666666666666" success="0.7166666666666667"/>
    <point threshold="0.5450796803194" far="0.26666666666666666" frr="0.016666666666666666" success="0.7333333333333333"/>
    <point threshold="0.5521633726338986" far="0.25" frr="0.016666666666666666" success="0.75"/>
    <point threshold="0.5564804947193575" far="0.23333333333333334" frr="0.016666666666666666" success="0.7666666666666667"/>
    <point threshold="0.5592756100814232" far="0.21666666666666667" frr="0.016666666666666666" success="0.7833333333333333"/>
    <point threshold="0.5653178391774584" far="0.2" frr="0.016666666666666666" success="0.8"/>
    <point threshold="0.5713701263495142" far="0.18333333333333332" frr="0.016666666666666666" success="0.8166666666666667"/>
    <point threshold="0.5732337983432452" far="0.16666666666666666" frr="0.016666666666666666" success="0.8333333333333334"/>
    <point threshold="0.5799708143902156" far="0.15" frr="0.016666666666666666" success="0.85"/>
    <point threshold="0.581778604320278" far="0.13333333333333333" frr="0.016666666666666666" success="0.8666666666666667"/>
    <point threshold="0.5878336925538671" far="0.11666666666666667" frr="0.016666666666666666" success="0.8833333333333333"/>
    <point threshold="0.5883490242074215" far="0.1" frr="0.016666666666666666" success="0.9"/>
    <point threshold="0.6158599978026174" far="0.08333333333333333" frr="0.016666666666666666" success="0.9166666666666666"/>
    <point threshold="0.6245385481326716" far="0.06666666666666667" frr="0.016666666666666666" success="0.9333333333333333"/>
    <point threshold="0.6425150904650908" far="0.05" frr="0.016666666666666666" success="0.95"/>
    <point threshold="0.6695409485623272" far="0.03333333333333333" frr="0.016666666666666666" success="0.9666666666666667"/>
    <point threshold="0.7025670503832676" far="0.03333333333333333" frr="0.03333333333333333" success="0.95"/>
    <point threshold="0.7160335856553555" far="0.03333333333333333" frr="0.05" success="0.9333333333333333"/>
    <point threshold="0.7321395893675005" far="0.03333333333333333" frr="0.06666666666666667" success="0.9166666666666666"/>
    <point threshold="0.7322414615305664" far="0.03333333333333333" frr="0.08333333333333333" success="0.9"/>
    <point threshold="0.7457571559187753" far="0.03333333333333333" frr="0.1" success="0.8833333333333333"/>
    <point threshold="0.7481569178659393" far="0.03333333333333333" frr="0.11666666666666667" success="0.8666666666666667"/>
    <point threshold="0.7556662417847128" far="0.03333333333333333" frr="0.13333333333333333" success="0.85"/>
    <point threshold="0.760346158690692" far="0.03333333333333333" frr="0.15" success="0.8333333333333334"/>
    <point threshold="0.7667501476434743" far="0.016666666666666666" frr="0.15" success="0.85"/>
    <point threshold="0.7709598621647734" far="0.016666666666666666" frr="0.16666666666666666" success="0.8333333333333334"/>
    <point threshold="0.7826256580067718" far="0.016666666666666666" frr="0.18333333333333332" success="0.8166666666666667"/>
    <point threshold="0.785690687616409" far="0.016666666666666666" frr="0.2" success="0.8"/>
    <point threshold="0.7910788514550655" far="0.016666666666666666" frr="0.21666666666666667" success="0.7833333333333333"/>
    <point threshold="0.7912163840310381" far="0.016666666666666666" frr="0.23333333333333334" success="0.7666666666666667"/>
    <point threshold="0.8045700517845882" far="0.0" frr="0.23333333333333334" success="0.7666666666666667"/>
    <point threshold="0.8125494578072798" far="0.0" frr="0.25" success="0.75"/>
    <point threshold="0.8204032686150461" far="0.0" frr="0.26666666666666666" success="0.7333333333333333"/>
    <point threshold="0.8275601008656898" far="0.0" frr="0.2833333333333333" success="0.7166666666666667"/>
    <point threshold="0.8367928504150759" far="0.0" frr="0.3" success="0.7"/>
    <point threshold="0.8416798216082377" far="0.0" frr="0.31666666666666665" success="0.6833333333333333"/>
    <point threshold="0.8469405706525176" far="0.0" frr="0.3333333333333333" success="0.6666666666666666"/>
    <point threshold="0.8526527899150412" far="0.0" frr="0.35" success="0.65"/>
    <point threshold="0.8608586807472361" far="0.0" frr="0.36666666666666664" success="0.6333333333333333"/>
    <point threshold="0.862975392054383" far="0.0" frr="0.38333333333333336" success="0.6166666666666667"/>
    <point threshold="0.8649598291410662" far="0.0" frr="0.4" success="0.6"/>
    <point threshold="0.8669944207939196" far="0.0" frr="0.4166666666666667" success="0.5833333333333334"/>
    <point threshold="0.869426829277575" far="0.0" frr="0.43333333333333335" success="0.5666666666666667"/>
    <point threshold="0.8696340517497976" far="0.0" frr="0.45" success="0.55"/>
    <point threshold="0.8726480417787487" far="0.0" frr="0.4666666666666667" success="0.5333333333333333"/>
    <point threshold="0.875718725533754" far="0.0" frr="0.48333333333333334" success="0.5166666666666667"/>
    <point threshold="0.8828613916745688" far="0.0" frr="0.5" success="0.5"/>
    <point threshold="0.8832437317470279" far="0.0" frr="0.5166666666666667" success="0.48333333333333334"/>
    <point threshold="0.8839275745460703" far="0.0" frr="0.5333333333333333" success="0.4666666666666667"/>
    <point threshold="0.891639867858013" far="0.0" frr="0.55" success="0.45"/>
    <point threshold="0.8922918743872599" far="0.0" frr="0.5666666666666667" success="0.43333333333333335"/>
    <point threshold="0.8929451951445692" far="0.0" frr="0.5833333333333334" success="0.4166666666666667"/>
    <point threshold="0.8944201591681633" far="0.0" frr="0.6" success="0.4"/>
    <point threshold="0.8949842129429805" far="0.0" frr="0.6166666666666667" success="0.38333333333333336"/>
    <point threshold="0.8999403812630161" far="0.0" frr="0.6333333333333333" success="0.36666666666666664"/>
    <point threshold="0.9043718708396281" far="0.0" frr="0.65" success="0.35"/>
    <point threshold="0.9050715222132225" far="0.0" frr="0.6666666666666666" success="0.3333333333333333"/>
    <point threshold="0.9066953572534798" far="0.0" frr="0.6833333333333333" success="0.31666666666666665"/>
    <point threshold="0.91120364946508" far="0.0" frr="0.7" success="0.3"/>
    <point threshold="0.916475301493861" far="0.0" frr="0.7166666666666667" success="0.2833333333333333"/>
    <point threshold="0.9165500519063372" far="0.0" frr="0.7333333333333333" success="0.26666666666666666"/>
    <point threshold="0.9174480014791527" far="0.0" frr="0.75" success="0.25"/>
    <point threshold="0.9182446545331725" far="0.0" frr="0.7666666666666667" success="0.23333333333333334"/>
    <point threshold="0.9185584560681315" far="0.0" frr="0.7833333333333333" success="0.21666666666666667"/>
    <point threshold="0.9189056684086786" far="0.0" frr="0.8" success="0.2"/>
    <point threshold="0.9209094966687283" far="0.0" frr="0.8166666666666667" success="0.18333333333333332"/>
    <point threshold="0.9267994181424841" far="0.0" frr="0.8333333333333334" success="0.16666666666666666"/>
    <point threshold="0.9319426840874546" far="0.0" frr="0.85" success="0.15"/>
    <point threshold="0.936658004937556" far="0.0" frr="0.8666666666666667" success="0.13333333333333333"/>
    <point threshold="0.9378632198511698" far="0.0" frr="0.8833333333333333" success="0.11666666666666667"/>
    <point threshold="0.9407716069061157" far="0.0" frr="0.9" success="0.1"/>
    <point threshold="0.9421156796270231" far="0.0" frr="0.9166666666666666" success="0.08333333333333333"/>
    <point threshold="0.9432840900459417" far="0.0" frr="0.9333333333333333" success="0.06666666666666667"/>
    <point threshold="0.9433879853518873" far="0.0" frr="0.95" success="0.05"/>
    <point threshold="0.9492090552527488" far="0.0" frr="0.9666666666666667" success="0.03333333333333333"/>
    <point threshold="0.9498704160514789" far="0.0" frr="0.9833333333333333" success="0.016666666666666666"/>
    <point threshold="0.9534950932440307" far="0.0" frr="1.0" success="0.0"/>
  </sweep>
  <sweep rates="per-pair" eer="0.016666666666666666">
    <point threshold="-0.7561792552082268" far="1.0" frr="0.0"/>
    <point threshold="-0.7561782552082268" far="0.9994252873563219" frr="0.0"/>
    <point threshold="-0.6580299941161444" far="0.9988505747126437" frr="0.0"/>
    <point threshold="-0.653281840275699" far="0.9982758620689656" frr="0.0"/>
    <point threshold="-0.6240532114203554" far="0.9977011494252873" frr="0.0"/>
    <point threshold="-0.6128491064485682" far="0.9971264367816092" frr="0.0"/>
    <point threshold="-0.6070129186019063" far="0.996551724137931" frr="0.0"/>
    <point threshold="-0.6053660755502391" far="0.9959770114942529" frr="0.0"/>
    <point threshold="-0.6011929868318336" far="0.9954022988505747" frr="0.0"/>
    <point threshold="-0.5865312032213496" far="0.9942528735632183" frr="0.0"/>
    <point threshold="-0.5804197305555466" far="0.9936781609195402" frr="0.0"/>
    <point threshold="-0.5752775131717686" far="0.9925287356321839" frr="0.0"/>
    <point threshold="-0.5555737042092498" far="0.9908045977011494" frr="0.0"/>
    <point threshold="-0.5471710506097944" far="0.9896551724137931" frr="0.0"/>
    <point threshold="-0.5256940286515246" far="0.9879310344827587" frr="0.0"/>
    <point threshold="-0.5214339698523042" far="0.9862068965517241" frr="0.0"/>
    <point threshold="-0.5151968570549463" far="0.9833333333333333" frr="0.0"/>
    <point threshold="-0.5075162962609632" far="0.9810344827586207" frr="0.0"/>
    <point threshold="-0.4826896587339964" far="0.9793103448275862" frr="0.0"/>
    <point threshold="-0.47799202034970667" far="0.9775862068965517" frr="0.0"/>
    <point threshold="-0.4706704082603378" far="0.9741379310344828" frr="0.0"/>
    <point threshold="-0.46124822696749973" far="0.9701149425287356" frr="0.0"/>
    <point threshold="-0.44230863707820295" far="0.9649425287356321" frr="0.0"/>
    <point threshold="-0.4265081978238074" far="0.9591954022988506" frr="0.0"/>
    <point threshold="-0.4231257445315168" far="0.9586206896551724" frr="0.0"/>
    <point threshold="-0.40660457299751385" far="0.9522988505747126" frr="0.0"/>
    <point threshold="-0.39919429265788814" far="0.9448275862068966" frr="0.0"/>
    <point threshold="-0.38782026370151634" far="0.9385057471264368" frr="0.0"/>
    <point threshold="-0.38126648125776585" far="0.9356321839080459" frr="0.0"/>
    <point threshold="-0.35025164147089216" far="0.924712643678161" frr="0.0"/>
    <point threshold="-0.3415776185326033" far="0.917816091954023" frr="0.0"/>
    <point threshold="-0.3375911230808137" far="0.9126436781609195" frr="0.0"/>
    <point threshold="-0.32039710075028766" far="0.8982758620689655" frr="0.0"/>
    <point threshold="-0.3200657704933349" far="0.8977011494252873" frr="0.0"/>
    <point threshold="-0.3014161909488272" far="0.8816091954022989" frr="0.0"/>
    <point threshold="-0.295260471980776" far="0.8770114942528736" frr="0.0"/>
    <point threshold="-0.2779986481962077" far="0.8620689655172413" frr="0.0"/>
    <point threshold="-0.2757812736856966" far="0.8580459770114942" frr="0.0"/>
    <point threshold="-0.27532362174877273" far="0.8568965517241379" frr="0.0"/>
    <point threshold="-0.2523813793051618" far="0.8390804597701149" frr="0.0"/>
    <point threshold="-0.2489453621525232" far="0.8362068965517241" frr="0.0"/>
    <point threshold="-0.22549439716520653" far="0.8160919540229885" frr="0.0"/>
    <point threshold="-0.22140252848876163" far="0.8126436781609195" frr="0.0"/>
    <point threshold="-0.20243749680240944" far="0.7954022988505747" frr="0.0"/>
    <point threshold="-0.1917522111076805" far="0.7816091954022989" frr="0.0"/>
    <point threshold="-0.18617658786197874" far="0.7752873563218391" frr="0.0"/>
    <point threshold="-0.1689750798584982" far="0.7545977011494253" frr="0.0"/>
    <point threshold="-0.16261189311095015" far="0.7459770114942529" frr="0.0"/>
    <point threshold="-0.15587180609900925" far="0.7367816091954023" frr="0.0"/>
    <point threshold="-0.15252251561173052" far="0.7344827586206897" frr="0.0"/>
    <point threshold="-0.13603793645984588" far="0.7137931034482758" frr="0.0"/>
    <point threshold="-0.12989233135910452" far="0.7040229885057471" frr="0.0"/>
    <point threshold="-0.12351255994615479" far="0.6936781609195403" frr="0.0"/>
    <point threshold="-0.11331257716894673" far="0.6729885057471264" frr="0.0"/>
    <point threshold="-0.10312419947754876" far="0.6557471264367816" frr="0.0"/>
    <point threshold="-0.1009619916064352" far="0.6528735632183909" frr="0.0"/>
    <point threshold="-0.09022217258558846" far="0.6327586206896552" frr="0.0"/>
    <point threshold="-0.09021334822579535" far="0.632183908045977" frr="0.0"/>
    <point threshold="-0.07348380566335187" far="0.6120689655172413" frr="0.0"/>
    <point threshold="-0.06505848395458928" far="0.5988505747126437" frr="0.0"/>
    <point threshold="-0.06202796613391577" far="0.5913793103448276" frr="0.0"/>
    <point threshold="-0.04460148924989075" far="0.5712643678160919" frr="0.0"/>
    <point threshold="-0.03446069518025033" far="0.5505747126436782" frr="0.0"/>
    <point threshold="-0.029536567050553006" far="0.5431034482758621" frr="0.0"/>
    <point threshold="-0.021441164453116265" far="0.5327586206896552" frr="0.0"/>
    <point threshold="-0.019995605003760318" far="0.5304597701149425" frr="0.0"/>
    <point threshold="-0.006577383235499106" far="0.5097701149425288" frr="0.0"/>
    <point threshold="0.005544301209802829" far="0.4896551724137931" frr="0.0"/>
    <point threshold="0.017557549786547978" far="0.4689655172413793" frr="0.0"/>
    <point threshold="0.018300752677547803" far="0.4666666666666667" frr="0.0"/>
    <point threshold="0.022751090212519285" far="0.45632183908045976" frr="0.0"/>
    <point threshold="0.028137786820737476" far="0.44885057471264367" frr="0.0"/>
    <point threshold="0.039123092911291416" far="0.4281609195402299" frr="0.0"/>
    <point threshold="0.059187267274703026" far="0.40804597701149425" frr="0.0"/>
    <point threshold="0.06318526748830318" far="0.40057471264367817" frr="0.0"/>
    <point threshold="0.07094906527439668" far="0.3873563218390805" frr="0.0"/>
    <point threshold="0.08266652068502932" far="0.36724137931034484" frr="0.0"/>
    <point threshold="0.08271707586789608" far="0.36666666666666664" frr="0.0"/>
    <point threshold="0.09601740114092248" far="0.34655172413793106" frr="0.0"/>
    <point threshold="0.09845881138132472" far="0.34367816091954023" frr="0.0"/>
    <point threshold="0.11090830778447859" far="0.3264367816091954" frr="0.0"/>
    <point threshold="0.12382182721270665" far="0.3057471264367816" frr="0.0"/>
    <point threshold="0.13137526363311655" far="0.29540229885057473" frr="0.0"/>
    <point threshold="0.13954975577771667" far="0.28563218390804596" frr="0.0"/>
    <point threshold="0.15806923328951003" far="0.2649425287356322" frr="0.0"/>
    <point threshold="0.15915550976334608" far="0.26264367816091955" frr="0.0"/>
    <point threshold="0.16499146821629096" far="0.253448275862069" frr="0.0"/>
    <point threshold="0.16923911062030333" far="0.24482758620689654" frr="0.0"/>
    <point threshold="0.18522584933630004" far="0.22413793103448276" frr="0.0"/>
    <point threshold="0.19276594993976387" far="0.217816091954023" frr="0.0"/>
    <point threshold="0.20365576801252674" far="0.20402298850574713" frr="0.0"/>
    <point threshold="0.22024862291369807" far="0.1867816091954023" frr="0.0"/>
    <point threshold="0.22500998643672382" far="0.18333333333333332" frr="0.0"/>
    <point threshold="0.2492408054903818" far="0.1632183908045977" frr="0.0"/>
    <point threshold="0.24978220734053883" far="0.16034482758620688" frr="0.0"/>
    <point threshold="0.27240907801126085" far="0.1425287356321839" frr="0.0"/>
    <point threshold="0.2738398891293385" far="0.1413793103448276" frr="0.0"/>
    <point threshold="0.2794966066537539" far="0.13735632183908045" frr="0.0"/>
    <point threshold="0.2918247105072566" far="0.12701149425287356" frr="0.016666666666666666"/>
    <point threshold="0.29674746039780314" far="0.12241379310344827" frr="0.016666666666666666"/>
    <point threshold="0.3013915304328991" far="0.11781609195402298" frr="0.016666666666666666"/>
    <point threshold="0.3182493969083897" far="0.10172413793103448" frr="0.016666666666666666"/>
    <point threshold="0.3184032950916364" far="0.10114942528735632" frr="0.016666666666666666"/>
    <point threshold="0.32922065927380867" far="0.0867816091954023" frr="0.016666666666666666"/>
    <point threshold="0.33804585894254285" far="0.08160919540229886" frr="0.016666666666666666"/>
    <point threshold="0.3506916780741179" far="0.07471264367816093" frr="0.016666666666666666"/>
    <point threshold="0.3611112334404556" far="0.06379310344827586" frr="0.016666666666666666"/>
    <point threshold="0.36843851579317377" far="0.06091954022988506" frr="0.016666666666666666"/>
    <point threshold="0.38259761802171915" far="0.05459770114942529" frr="0.016666666666666666"/>
    <point threshold="0.39303613516683983" far="0.047126436781609195" frr="0.016666666666666666"/>
    <point threshold="0.4074482200244082" far="0.04080459770114943" frr="0.016666666666666666"/>
    <point threshold="0.40751822834325974" far="0.040229885057471264" frr="0.016666666666666666"/>
    <point threshold="0.42289599816752704" far="0.034482758620689655" frr="0.016666666666666666"/>
    <point threshold="0.4309093338178664" far="0.029310344827586206" frr="0.016666666666666666"/>
    <point threshold="0.4505115420319682" far="0.02528735632183908" frr="0.016666666666666666"/>
    <point threshold="0.4684197693420587" far="0.021839080459770115" frr="0.016666666666666666"/>
    <point threshold="0.48556533563990517" far="0.020114942528735632" frr="0.016666666666666666"/>
    <point threshold="0.49564404434833653" far="0.01839080459770115" frr="0.016666666666666666"/>
    <point threshold="0.5042467361694596" far="0.016091954022988506" frr="0.016666666666666666"/>
    <point threshold="0.51660511576917" far="0.013218390804597701" frr="0.016666666666666666"/>
    <point threshold="0.5308268501341795" far="0.011494252873563218" frr="0.016666666666666666"/>
    <point threshold="0.5391211797357851" far="0.009770114942528735" frr="0.016666666666666666"/>
    <point threshold="0.5521633726338986" far="0.008620689655172414" frr="0.016666666666666666"/>
    <point threshold="0.5653178391774584" far="0.006896551724137931" frr="0.016666666666666666"/>
    <point threshold="0.5732337983432452" far="0.005747126436781609" frr="0.016666666666666666"/>
    <point threshold="0.5799708143902156" far="0.005172413793103448" frr="0.016666666666666666"/>
    <point threshold="0.5878336925538671" far="0.004022988505747126" frr="0.016666666666666666"/>
    <point threshold="0.5883490242074215" far="0.0034482758620689655" frr="0.016666666666666666"/>
    <point threshold="0.6158599978026174" far="0.0028735632183908046" frr="0.016666666666666666"/>
    <point threshold="0.6245385481326716" far="0.0022988505747126436" frr="0.016666666666666666"/>
    <point threshold="0.6425150904650908" far="0.0017241379310344827" frr="0.016666666666666666"/>
    <point threshold="0.6695409485623272" far="0.0011494252873563218" frr="0.016666666666666666"/>
    <point threshold="0.7025670503832676" far="0.0011494252873563218" frr="0.03333333333333333"/>
    <point threshold="0.7160335856553555" far="0.0011494252873563218" frr="0.05"/>
    <point threshold="0.7321395893675005" far="0.0011494252873563218" frr="0.06666666666666667"/>
    <point threshold="0.7322414615305664" far="0.0011494252873563218" frr="0.08333333333333333"/>
    <point threshold="0.7457571559187753" far="0.0011494252873563218" frr="0.1"/>
    <point threshold="0.7481569178659393" far="0.0011494252873563218" frr="0.11666666666666667"/>
    <point threshold="0.7556662417847128" far="0.0011494252873563218" frr="0.13333333333333333"/>
    <point threshold="0.760346158690692" far="0.0011494252873563218" frr="0.15"/>
    <point threshold="0.7667501476434743" far="0.0005747126436781609" frr="0.15"/>
    <point threshold="0.7709598621647734" far="0.0005747126436781609" frr="0.16666666666666666"/>
    <point threshold="0.7826256580067718" far="0.0005747126436781609" frr="0.18333333333333332"/>
    <point threshold="0.785690687616409" far="0.0005747126436781609" frr="0.2"/>
    <point threshold="0.7910788514550655" far="0.0005747126436781609" frr="0.21666666666666667"/>
    <point threshold="0.7912163840310381" far="0.0005747126436781609" frr="0.23333333333333334"/>
    <point threshold="0.8045700517845882" far="0.0" frr="0.23333333333333334"/>
    <point threshold="0.8125494578072798" far="0.0" frr="0.25"/>
    <point threshold="0.8204032686150461" far="0.0" frr="0.26666666666666666"/>
    <point threshold="0.8275601008656898" far="0.0" frr="0.2833333333333333"/>
    <point threshold="0.8367928504150759" far="0.0" frr="0.3"/>
    <point threshold="0.8416798216082377" far="0.0" frr="0.31666666666666665"/>
    <point threshold="0.8469405706525176" far="0.0" frr="0.3333333333333333"/>
    <point threshold="0.8526527899150412" far="0.0" frr="0.35"/>
    <point threshold="0.8608586807472361" far="0.0" frr="0.36666666666666664"/>
    <point threshold="0.862975392054383" far="0.0" frr="0.38333333333333336"/>
    <point threshold="0.8649598291410662" far="0.0" frr="0.4"/>
    <point threshold="0.8669944207939196" far="0.0" frr="0.4166666666666667"/>
    <point threshold="0.869426829277575" far="0.0" frr="0.43333333333333335"/>
    <point threshold="0.8696340517497976" far="0.0" frr="0.45"/>
    <point threshold="0.8726480417787487" far="0.0" frr="0.4666666666666667"/>
    <point threshold="0.875718725533754" far="0.0" frr="0.48333333333333334"/>
    <point threshold="0.8828613916745688" far="0.0" frr="0.5"/>
    <point threshold="0.8832437317470279" far="0.0" frr="0.5166666666666667"/>
    <point threshold="0.8839275745460703" far="0.0" frr="0.5333333333333333"/>
    <point threshold="0.891639867858013" far="0.0" frr="0.55"/>
    <point threshold="0.8922918743872599" far="0.0" frr="0.5666666666666667"/>
    <point threshold="0.8929451951445692" far="0.0" frr="0.5833333333333334"/>
    <point threshold="0.8944201591681633" far="0.0" frr="0.6"/>
    <point threshold="0.8949842129429805" far="0.0" frr="0.6166666666666667"/>
    <point threshold="0.8999403812630161" far="0.0" frr="0.6333333333333333"/>
    <point threshold="0.9043718708396281" far="0.0" frr="0.65"/>
    <point threshold="0.9050715222132225" far="0.0" frr="0.6666666666666666"/>
    <point threshold="0.9066953572534798" far="0.0" frr="0.6833333333333333"/>
    <point threshold="0.91120364946508" far="0.0" frr="0.7"/>
    <point threshold="0.916475301493861" far="0.0" frr="0.7166666666666667"/>
    <point threshold="0.9165500519063372" far="0.0" frr="0.7333333333333333"/>
    <point threshold="0.9174480014791527" far="0.0" frr="0.75"/>
    <point threshold="0.9182446545331725" far="0.0" frr="0.7666666666666667"/>
    <point threshold="0.9185584560681315" far="0.0" frr="0.7833333333333333"/>
    <point threshold="0.9189056684086786" far="0.0" frr="0.8"/>
    <point threshold="0.9209094966687283" far="0.0" frr="0.8166666666666667"/>
    <point threshold="0.9267994181424841" far="0.0" frr="0.8333333333333334"/>
    <point threshold="0.9319426840874546" far="0.0" frr="0.85"/>
    <point threshold="0.936658004937556" far="0.0" frr="0.8666666666666667"/>
    <point threshold="0.9378632198511698" far="0.0" frr="0.8833333333333333"/>
    <point threshold="0.9407716069061157" far="0.0" frr="0.9"/>
    <point threshold="0.9421156796270231" far="0.0" frr="0.9166666666666666"/>
    <point threshold="0.9432840900459417" far="0.0" frr="0.9333333333333333"/>
    <point threshold="0.9433879853518873" far="0.0" frr="0.95"/>
    <point threshold="0.9492090552527488" far="0.0" frr="0.9666666666666667"/>
    <point threshold="0.9498704160514789" far="0.0" frr="0.9833333333333333"/>
    <point threshold="0.9534950932440307" far="0.0" frr="1.0"/>
  </sweep>
  <cmc>
    <point rank="1" rate="0.9833333333333333"/>
    <point rank="2" rate="0.9833333333333333"/>
    <point rank="3" rate="1.0"/>
    <point rank="4" rate="1.0"/>
    <point rank="5" rate="1.0"/>
    <point rank="6" rate="1.0"/>
    <point rank="7" rate="1.0"/>
    <point rank="8" rate="1.0"/>
    <point rank="9" rate="1.0"/>
    <point rank="10" rate="1.0"/>
    <point rank="11" rate="1.0"/>
    <point rank="12" rate="1.0"/>
    <point rank="13" rate="1.0"/>
    <point rank="14" rate="1.0"/>
    <point rank="15" rate="1.0"/>
    <point rank="16" rate="1.0"/>
    <point rank="17" rate="1.0"/>
    <point rank="18" rate="1.0"/>
    <point rank="19" rate="1.0"/>
    <point rank="20" rate="1.0"/>
    <point rank="21" rate="1.0"/>
    <point rank="22" rate="1.0"/>
    <point rank="23" rate="1.0"/>
    <point rank="24" rate="1.0"/>
    <point rank="25" rate="1.0"/>
    <point rank="26" rate="1.0"/>
    <point rank="27" rate="1.0"/>
    <point rank="28" rate="1.0"/>
    <point rank="29" rate="1.0"/>
    <point rank="30" rate="1.0"/>
  </cmc>
  <histogram>
    <bin low="-0.7561782552082268" high="-0.7134364214969203" genuine="0" impostor="1"/>
    <bin low="-0.7134364214969203" high="-0.6706945877856139" genuine="0" impostor="0"/>
    <bin low="-0.6706945877856139" high="-0.6279527540743075" genuine="0" impostor="2"/>
    <bin low="-0.6279527540743075" high="-0.585210920363001" genuine="0" impostor="7"/>
    <bin low="-0.585210920363001" high="-0.5424690866516947" genuine="0" impostor="9"/>
    <bin low="-0.5424690866516947" high="-0.4997272529403881" genuine="0" impostor="14"/>
    <bin low="-0.4997272529403881" high="-0.45698541922908165" genuine="0" impostor="21"/>
    <bin low="-0.45698541922908165" high="-0.4142435855177754" genuine="0" impostor="25"/>
    <bin low="-0.4142435855177754" high="-0.3715017518064688" genuine="0" impostor="42"/>
    <bin low="-0.3715017518064688" high="-0.3287599180951624" genuine="0" impostor="45"/>
    <bin low="-0.3287599180951624" high="-0.28601808438385595" genuine="0" impostor="55"/>
    <bin low="-0.28601808438385595" high="-0.24327625067254943" genuine="0" impostor="74"/>
    <bin low="-0.24327625067254943" high="-0.20053441696124313" genuine="0" impostor="67"/>
    <bin low="-0.20053441696124313" high="-0.15779258324993656" genuine="0" impostor="89"/>
    <bin low="-0.15779258324993656" high="-0.1150507495386302" genuine="0" impostor="109"/>
    <bin low="-0.1150507495386302" high="-0.07230891582732374" genuine="0" impostor="120"/>
    <bin low="-0.07230891582732374" high="-0.029567082116017274" genuine="0" impostor="114"/>
    <bin low="-0.029567082116017274" high="0.01317475159528908" genuine="0" impostor="116"/>
    <bin low="0.01317475159528908" high="0.0559165853065956" genuine="0" impostor="115"/>
    <bin low="0.0559165853065956" high="0.09865841901790195" genuine="0" impostor="120"/>
    <bin low="0.09865841901790195" high="0.14140025272920848" genuine="0" impostor="101"/>
    <bin low="0.14140025272920848" high="0.18414208644051494" genuine="0" impostor="100"/>
    <bin low="0.18414208644051494" high="0.22688392015182146" genuine="0" impostor="75"/>
    <bin low="0.22688392015182146" high="0.2696257538631278" genuine="0" impostor="65"/>
    <bin low="0.2696257538631278" high="0.3123675875744341" genuine="1" impostor="68"/>
    <bin low="0.3123675875744341" high="0.35510942128574063" genuine="0" impostor="64"/>
    <bin low="0.35510942128574063" high="0.3978512549970471" genuine="0" impostor="44"/>
    <bin low="0.3978512549970471" high="0.44059308870835356" genuine="0" impostor="29"/>
    <bin low="0.44059308870835356" high="0.4833349224196601" genuine="0" impostor="13"/>
    <bin low="0.4833349224196601" high="0.5260767561309664" genuine="0" impostor="15"/>
    <bin low="0.5260767561309664" high="0.5688185898422727" genuine="0" impostor="9"/>
    <bin low="0.5688185898422727" high="0.6115604235535792" genuine="0" impostor="6"/>
    <bin low="0.6115604235535792" high="0.6543022572648858" genuine="0" impostor="3"/>
    <bin low="0.6543022572648858" high="0.6970440909761922" genuine="0" impostor="1"/>
    <bin low="0.6970440909761922" high="0.7397859246874985" genuine="4" impostor="0"/>
    <bin low="0.7397859246874985" high="0.7825277583988051" genuine="5" impostor="1"/>
    <bin low="0.7825277583988051" high="0.8252695921101114" genuine="6" impostor="1"/>
    <bin low="0.8252695921101114" high="0.8680114258214179" genuine="9" impostor="0"/>
    <bin low="0.8680114258214179" high="0.9107532595327243" genuine="16" impostor="0"/>
    <bin low="0.9107532595327243" high="0.9534950932440307" genuine="19" impostor="0"/>
  </histogram>
  <extremes>
    <pair genuine="false" test="2" reference="10" score="0.8045700517845882"/>
    <pair genuine="false" test="9" reference="8" score="0.7667501476434743"/>
    <pair genuine="false" test="8" reference="8" score="0.6695409485623272"/>
    <pair genuine="false" test="20" reference="29" score="0.6425150904650908"/>
    <pair genuine="false" test="58" reference="10" score="0.6245385481326716"/>
    <pair genuine="false" test="59" reference="10" score="0.6158599978026174"/>
    <pair genuine="true" test="2" reference="1" score="0.2918247105072566"/>
    <pair genuine="true" test="54" reference="27" score="0.7025670503832676"/>
    <pair genuine="true" test="8" reference="4" score="0.7160335856553555"/>
    <pair genuine="true" test="55" reference="27" score="0.7321395893675005"/>
    <pair genuine="true" test="17" reference="8" score="0.7322414615305664"/>
    <pair genuine="true" test="31" reference="15" score="0.7457571559187753"/>
  </extremes>
  <references>
    <reference image="0.jpg" subject="p0" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="3.jpg" subject="p1" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="6.jpg" subject="p2" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="9.jpg" subject="p3" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="12.jpg" subject="p4" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="15.jpg" subject="p5" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="18.jpg" subject="p6" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="21.jpg" subject="p7" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="24.jpg" subject="p8" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="27.jpg" subject="p9" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="30.jpg" subject="p10" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="33.jpg" subject="p11" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="36.jpg" subject="p12" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="39.jpg" subject="p13" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="42.jpg" subject="p14" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="45.jpg" subject="p15" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="48.jpg" subject="p16" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="51.jpg" subject="p17" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="54.jpg" subject="p18" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="57.jpg" subject="p19" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="60.jpg" subject="p20" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="63.jpg" subject="p21" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="66.jpg" subject="p22" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="69.jpg" subject="p23" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="72.jpg" subject="p24" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="75.jpg" subject="p25" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="78.jpg" subject="p26" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="81.jpg" subject="p27" outcome="ok">
      <group name="site" value="b"/>
    </reference>
    <reference image="84.jpg" subject="p28" outcome="ok">
      <group name="site" value="a"/>
    </reference>
    <reference image="87.jpg" subject="p29" outcome="ok">
      <group name="site" value="b"/>
    </reference>
  </references>
  <tests>
    <test image="1.jpg" subject="p0" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="2.jpg" subject="p0" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="4.jpg" subject="p1" outcome="both-errors">
      <group name="site" value="b"/>
    </test>
    <test image="5.jpg" subject="p1" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="7.jpg" subject="p2" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="8.jpg" subject="p2" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="10.jpg" subject="p3" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="11.jpg" subject="p3" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="13.jpg" subject="p4" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="14.jpg" subject="p4" outcome="false-accept">
      <group name="site" value="a"/>
    </test>
    <test image="16.jpg" subject="p5" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="17.jpg" subject="p5" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="19.jpg" subject="p6" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="20.jpg" subject="p6" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="22.jpg" subject="p7" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="23.jpg" subject="p7" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="25.jpg" subject="p8" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="26.jpg" subject="p8" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="28.jpg" subject="p9" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="29.jpg" subject="p9" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="31.jpg" subject="p10" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="32.jpg" subject="p10" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="34.jpg" subject="p11" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="35.jpg" subject="p11" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="37.jpg" subject="p12" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="38.jpg" subject="p12" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="40.jpg" subject="p13" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="41.jpg" subject="p13" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="43.jpg" subject="p14" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="44.jpg" subject="p14" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="46.jpg" subject="p15" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="47.jpg" subject="p15" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="49.jpg" subject="p16" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="50.jpg" subject="p16" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="52.jpg" subject="p17" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="53.jpg" subject="p17" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="55.jpg" subject="p18" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="56.jpg" subject="p18" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="58.jpg" subject="p19" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="59.jpg" subject="p19" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="61.jpg" subject="p20" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="62.jpg" subject="p20" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="64.jpg" subject="p21" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="65.jpg" subject="p21" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="67.jpg" subject="p22" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="68.jpg" subject="p22" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="70.jpg" subject="p23" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="71.jpg" subject="p23" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="73.jpg" subject="p24" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="74.jpg" subject="p24" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="76.jpg" subject="p25" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="77.jpg" subject="p25" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="79.jpg" subject="p26" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="80.jpg" subject="p26" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="82.jpg" subject="p27" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="83.jpg" subject="p27" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="85.jpg" subject="p28" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="86.jpg" subject="p28" outcome="success">
      <group name="site" value="a"/>
    </test>
    <test image="88.jpg" subject="p29" outcome="success">
      <group name="site" value="b"/>
    </test>
    <test image="89.jpg" subject="p29" outcome="success">
      <group name="site" value="b"/>
    </test>
  </tests>
  <tar-table>
    <operating-point rates="per-pair" far-max="0.1" threshold="0.6860539994727974" digits="4" far="0.0011494252873563218" frr="0.016666666666666666" fmr="0.0011494252873563218" fnmr="0.016666666666666666" false-accepts="2" impostor-trials="1740" false-rejects="1" genuine-trials="60" far-low="6.356342755076128e-05" far-high="0.005333119371338631" frr-low="0.00015894669511884452" frr-high="0.1076550790472342" effective-trials="897.0723786582629" confidence="0.95" origin="measured"/>
    <operating-point rates="per-pair" far-max="0.01" threshold="0.6860539994727974" digits="4" far="0.0011494252873563218" frr="0.016666666666666666" fmr="0.0011494252873563218" fnmr="0.016666666666666666" false-accepts="2" impostor-trials="1740" false-rejects="1" genuine-trials="60" far-low="6.356342755076128e-05" far-high="0.005333119371338631" frr-low="0.00015894669511884452" frr-high="0.1076550790472342" effective-trials="897.0723786582629" confidence="0.95" origin="measured"/>
    <operating-point rates="per-pair" far-max="0.001" threshold="0.7688550049041238" digits="4" far="0.0005747126436781609" frr="0.15" fmr="0.0005747126436781609" fnmr="0.15" false-accepts="1" impostor-trials="1740" false-rejects="9" genuine-trials="60" far-low="2.648689708117935e-06" far-high="0.004377365509846348" frr-low="0.0639014147186624" frr-high="0.2828733489171005" effective-trials="897.0723786582629" confidence="0.95" origin="measured"/>
  </tar-table>
  <deployment rates="open-set" far-max="0.2" threshold="0.6861" digits="6" far="0.02298850574712644" frr="0.01666666666666672" false-accepts="2" impostor-trials="1740" false-rejects="1" genuine-trials="60" far-low="0.0012705011849351072" far-high="0.1014274446233586" frr-low="0.00015894669511884452" frr-high="0.10765507904723427" effective-trials="897.0723786582629" gallery="20" basis="measured" confidence="0.95" origin="proved"/>
  <measured rates="open-set" far-max="0.2" threshold="0.6861" digits="6" far="0.02298850574712644" frr="0.01666666666666672" false-accepts="2" impostor-trials="1740" false-rejects="1" genuine-trials="60" far-low="0.0012705011849351072" far-high="0.1014274446233586" frr-low="0.00015894669511884452" frr-high="0.10765507904723427" effective-trials="897.0723786582629" gallery="20" basis="measured" confidence="0.95" origin="measured"/>
</result>
